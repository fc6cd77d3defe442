#include <gnu/libc-version.h>

#include <algorithm>

#include "library/iconv/conversion.h"
#include "library/iconv/tables.h"
#include "library/standard/strings/text.h"
#include "library/text/default_charset.h"

namespace calf {
namespace charsets {
namespace {

// Characters are counted and found in this.
constexpr std::string_view kWideCharset = "UCS-4LE";
constexpr size_t kWideSize = 4;

using CharsetName = std::optional<std::string_view>;

OrFalse<StringRef> or_false(StringRef text) {
    if (!text) return {};
    return text;
}

OrFalse<StringRef> php_iconv(std::string_view from, std::string_view to, std::string_view text) {
    if (!check_name(from) || !check_name(to)) return {};
    return or_false(convert_text(text, from, to));
}

// Null, after a warning, on failure.
StringRef widen(std::string_view text, CharsetName name) {
    const std::optional<std::string> charset = charset_argument(name);
    return charset ? convert_text(text, *charset, kWideCharset) : nullptr;
}

OrFalse<size_t> iconv_strlen(std::string_view text, CharsetName charset) {
    const StringRef wide = widen(text, charset);
    if (!wide) return {};
    return wide->size() / kWideSize;
}

OrFalse<StringRef> iconv_substr(std::string_view text, int64_t offset, std::optional<int64_t> length,
                                CharsetName charset) {
    const StringRef wide = widen(text, charset);
    if (!wide) return {};
    const auto in_bytes = [](int64_t count) {
        return std::clamp<int64_t>(count, INT32_MIN, INT32_MAX) * static_cast<int64_t>(kWideSize);
    };
    const std::string_view part =
        clamped_slice(*wide, in_bytes(offset), in_bytes(length.value_or(INT64_MAX)));
    return or_false(convert_text(part, kWideCharset, *charset_argument(charset)));
}

OrFalse<size_t> iconv_strpos(std::string_view haystack, std::string_view needle, int64_t offset,
                             CharsetName charset) {
    const StringRef text = widen(haystack, charset);
    if (!text) return {};
    if (needle.empty() && offset >= 0) return {};
    const size_t first = checked_offset(offset, text->size() / kWideSize, 3);
    const StringRef wanted = needle.empty() ? nullptr : widen(needle, charset);
    if (!wanted) return {};
    size_t found = find_text(*text, *wanted, first * kWideSize);
    while (found != kNotFound && found % kWideSize != 0) {
        found = find_text(*text, *wanted, found + 1);
    }
    if (found == kNotFound) return {};
    return found / kWideSize;
}

OrFalse<size_t> iconv_strrpos(std::string_view haystack, std::string_view needle, CharsetName charset) {
    const StringRef wanted = needle.empty() ? nullptr : widen(needle, charset);
    const StringRef text = wanted ? widen(haystack, charset) : nullptr;
    if (!text) return {};
    size_t found = find_last_text(*text, *wanted, 0, false);
    while (found != kNotFound && found % kWideSize != 0) {
        found = find_last_text(*text, *wanted, found - 1, true);
    }
    if (found == kNotFound) return {};
    return found / kWideSize;
}

Value iconv_get_encoding(std::string_view type) {
    ArrayRef all = Array::make_hash();
    for (std::string_view setting : {"input_encoding", "output_encoding", "internal_encoding"}) {
        if (equals_ignoring_case(type, setting)) return configured_charset(setting);
        all->set(setting, configured_charset(setting));
    }
    return equals_ignoring_case(type, "all") ? Value(all) : Value(false);
}

Value library_version() {
    return gnu_get_libc_version();
}

constexpr Builtin kFunctions[] = {
    builtin<php_iconv>("iconv(string $from_encoding, string $to_encoding, string $string): string|false"),
    builtin<iconv_strlen>("iconv_strlen(string $string, ?string $encoding = null): int|false"),
    builtin<iconv_substr>("iconv_substr(string $string, int $offset, ?int $length = null, "
                          "?string $encoding = null): string|false"),
    builtin<iconv_strpos>("iconv_strpos(string $haystack, string $needle, int $offset = 0, "
                          "?string $encoding = null): int|false"),
    builtin<iconv_strrpos>(
        "iconv_strrpos(string $haystack, string $needle, ?string $encoding = null): int|false"),
    builtin<iconv_get_encoding>("iconv_get_encoding(string $type = 'all'): array|string|false"),
};

constexpr BuiltinConstant kConstants[] = {
    {"ICONV_IMPL", std::string_view("glibc")},
    {"ICONV_VERSION", library_version},
};

} // namespace
} // namespace charsets

void add_iconv_builtins(Library& library) {
    library.add(charsets::kArea, charsets::kFunctions);
    library.add(charsets::kConstants);
    charsets::add_header_functions(library);
    charsets::add_stream_filter();
}

} // namespace calf
