// The part of intl that needs no locale, and that libraries call without asking for the extension: Normalizer
// and the grapheme_*() functions. Each gives false for a text that is not UTF-8.
#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "runtime/binding/library.h"
#include "runtime/values/heap_vector.h"
#include "runtime/values/utf8.h"

namespace calf {
namespace unicode {
namespace {

enum Form : int64_t { kD = 4, kKD = 8, kC = 16, kKC = 32, kKCFolded = 48 };
enum Extent : int64_t { kByCount, kByBytes, kByCodepoints };

// Null for a text that is not UTF-8.
StringRef mapped(std::string_view text, int options) {
    constexpr size_t kWorkingBytesPerByte = 8;
    heap().check_room(text.size() * kWorkingBytesPerByte);
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                               static_cast<utf8proc_ssize_t>(text.size()), &bytes,
                                               static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owned(bytes, std::free);
    return size >= 0 ? String::make({reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)})
                     : nullptr;
}

int options_for(int64_t form) {
    switch (form) {
    case kD:
        return UTF8PROC_DECOMPOSE;
    case kKD:
        return UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT;
    case kC:
        return UTF8PROC_COMPOSE;
    case kKC:
        return UTF8PROC_COMPOSE | UTF8PROC_COMPAT;
    case kKCFolded:
        return UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    default:
        throw_argument_value_error(2, "must be a a valid normalization form");
    }
}

Value normalize(const String& text, int64_t form) {
    const int options = options_for(form) | UTF8PROC_STABLE;
    if (form != kKCFolded && ascii_prefix_size(text) == text.size()) return text;
    const StringRef normal = mapped(text, options);
    return normal ? Value(normal) : Value(false);
}

bool is_normalized(const String& text, int64_t form) {
    const Value normal = normalize(text, form);
    return normal.is_string() && normal.as_string().equals(text);
}

// The text must not be empty. A byte that is not UTF-8 counts as a character.
std::string_view first_grapheme(std::string_view text) {
    utf8proc_int32_t state = 0;
    DecodedCharacter last = decode_utf8(text);
    size_t size = last.size;
    while (size < text.size() && last.is_valid()) {
        const DecodedCharacter next = decode_utf8(text.substr(size));
        if (!next.is_valid() ||
            utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(last.codepoint),
                                             static_cast<utf8proc_int32_t>(next.codepoint), &state))
            break;
        size += next.size;
        last = next;
    }
    return text.substr(0, size);
}

// A text, cut into what a reader takes for its characters.
class Graphemes {
public:
    explicit Graphemes(std::string_view text) : text_(text) {
        for (size_t at = 0; at < text.size(); at += first_grapheme(text.substr(at)).size()) {
            is_valid_ = is_valid_ && decode_utf8(text.substr(at)).is_valid();
            starts_.push_back(at);
        }
        starts_.push_back(text.size());
    }

    bool is_valid() const { return is_valid_; }
    int64_t count() const { return static_cast<int64_t>(starts_.size()) - 1; }
    std::string_view slice(int64_t from, int64_t to) const {
        return text_.substr(starts_[from], starts_[to] - starts_[from]);
    }

private:
    std::string_view text_;
    HeapVector<size_t> starts_; // And then the end.
    bool is_valid_ = true;
};

Value length(std::string_view text) {
    const Graphemes graphemes(text);
    return graphemes.is_valid() ? Value(graphemes.count()) : Value();
}

Value substring(std::string_view text, int64_t offset, std::optional<int64_t> size,
                std::string_view /*locale*/) {
    const Graphemes graphemes(text);
    if (!graphemes.is_valid()) return false;
    const int64_t count = graphemes.count();
    const int64_t from = offset < 0 ? std::max<int64_t>(count + offset, 0) : std::min(offset, count);
    const int64_t wanted = size.value_or(count);
    return graphemes.slice(
        from, wanted < 0 ? std::max(count + wanted, from) : from + std::min(wanted, count - from));
}

Value split(std::string_view text, int64_t size) {
    if (size < 1 || size > INT32_MAX / 2)
        throw_argument_value_error(2, "must be greater than 0 and less than or equal to {}", INT32_MAX / 2);
    const Graphemes graphemes(text);
    if (!graphemes.is_valid()) return false;
    ArrayRef parts = Array::make();
    for (int64_t from = 0; from < graphemes.count(); from += size) {
        parts->append(graphemes.slice(from, std::min(from + size, graphemes.count())));
    }
    return parts;
}

enum class Case : bool { Matters, Ignored };
enum class Direction : bool { First, Last };

// Equivalent spellings of a character are the same to a search.
HeapVector<StringRef> comparable_forms(const Graphemes& graphemes, Case letter_case) {
    const int options = UTF8PROC_DECOMPOSE | (letter_case == Case::Ignored ? UTF8PROC_CASEFOLD : 0);
    HeapVector<StringRef> forms;
    for (int64_t index = 0; index < graphemes.count(); ++index) {
        const std::string_view one = graphemes.slice(index, index + 1);
        forms.push_back(one.size() == 1 && letter_case == Case::Matters ? String::character(one[0])
                                                                        : mapped(one, options));
    }
    return forms;
}

template <Case LetterCase, Direction Which>
OrFalse<int64_t> position(std::string_view haystack, std::string_view needle, int64_t offset,
                          std::string_view /*locale*/) {
    const Graphemes text(haystack);
    const Graphemes sought(needle);
    if (!text.is_valid() || !sought.is_valid()) return std::nullopt;
    if (offset > text.count() || offset < -text.count())
        throw_argument_value_error(3, "must be contained in argument #1 ($haystack)");
    const HeapVector<StringRef> whole = comparable_forms(text, LetterCase);
    const HeapVector<StringRef> part = comparable_forms(sought, LetterCase);
    const bool limits_end = Which == Direction::Last && offset < 0;
    const int64_t first = limits_end ? 0 : offset + (offset < 0 ? text.count() : 0);
    const int64_t last = std::min(text.count() - sought.count(), text.count() + (limits_end ? offset : 0));
    for (int64_t step = 0; step <= last - first; ++step) {
        const int64_t at = Which == Direction::First ? first + step : last - step;
        const auto is_same = [](const StringRef& one, const StringRef& other) { return one->equals(*other); };
        if (std::equal(part.begin(), part.end(), whole.begin() + at, is_same)) return at;
    }
    return std::nullopt;
}

template <Case LetterCase>
Value part_at(std::string_view haystack, std::string_view needle, bool is_before, std::string_view locale) {
    const OrFalse<int64_t> found = position<LetterCase, Direction::First>(haystack, needle, 0, locale);
    if (!found) return false;
    return is_before ? substring(haystack, 0, *found, locale)
                     : substring(haystack, *found, std::nullopt, locale);
}

Value extract(std::string_view text, int64_t size, int64_t extent, int64_t offset, Reference* next) {
    if (extent < kByCount || extent > kByCodepoints) {
        throw_argument_value_error(
            3, "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS");
    }
    if (offset < 0) offset += static_cast<int64_t>(text.size());
    if (next != nullptr) next->assign(offset);
    if (offset < 0 || offset >= static_cast<int64_t>(text.size())) return false;
    if (size < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    const auto start = static_cast<size_t>(
        std::find_if_not(text.begin() + offset, text.end(), is_continuation_byte) - text.begin());
    size_t end = start;
    for (int64_t used = 0; end < text.size();) {
        const std::string_view one = first_grapheme(text.substr(end));
        const int64_t costs[] = {
            1, static_cast<int64_t>(one.size()),
            static_cast<int64_t>(one.size()) - std::ranges::count_if(one, is_continuation_byte)};
        used += costs[extent];
        if (used > size) break;
        end += one.size();
    }
    if (next != nullptr) next->assign(end);
    return text.substr(start, end - start);
}

#define SEARCH "(string $haystack, string $needle, int $offset = 0, string $locale = ''): int|false"
#define PART \
    "(string $haystack, string $needle, bool $beforeNeedle = false, string $locale = ''): string|false"

constexpr Builtin kFunctions[] = {
    builtin<normalize>("normalizer_normalize(string $string, int $form = 16): string|false"),
    builtin<is_normalized>("normalizer_is_normalized(string $string, int $form = 16): bool"),
    builtin<length>("grapheme_strlen(string $string): int|false|null"),
    builtin<substring>("grapheme_substr(string $string, int $offset, ?int $length = null, string $locale = "
                       "''): string|false"),
    builtin<split>("grapheme_str_split(string $string, int $length = 1): array|false"),
    builtin<position<Case::Matters, Direction::First>>("grapheme_strpos" SEARCH),
    builtin<position<Case::Ignored, Direction::First>>("grapheme_stripos" SEARCH),
    builtin<position<Case::Matters, Direction::Last>>("grapheme_strrpos" SEARCH),
    builtin<position<Case::Ignored, Direction::Last>>("grapheme_strripos" SEARCH),
    builtin<part_at<Case::Matters>>("grapheme_strstr" PART),
    builtin<part_at<Case::Ignored>>("grapheme_stristr" PART),
    builtin<extract>("grapheme_extract(string $haystack, int $size, int $type = GRAPHEME_EXTR_COUNT, "
                     "int $offset = 0, &$next = null): string|false"),
};

#undef SEARCH
#undef PART

constexpr Builtin kNormalizerMethods[] = {
    builtin<normalize>(
        "static tentative normalize(string $string, int $form = Normalizer::FORM_C): string|false"),
    builtin<is_normalized>(
        "static tentative isNormalized(string $string, int $form = Normalizer::FORM_C): bool"),
};

constexpr BuiltinClass kClasses[] = {{
    .header = "class Normalizer",
    .members = "const FORM_D = 4; const NFD = 4; const FORM_KD = 8; const NFKD = 8; const FORM_C = 16; const "
               "NFC = 16; "
               "const FORM_KC = 32; const NFKC = 32; const FORM_KC_CF = 48; const NFKC_CF = 48;",
    .methods = kNormalizerMethods,
}};

constexpr BuiltinConstant kConstants[] = {
    {"GRAPHEME_EXTR_COUNT", int64_t{kByCount}},
    {"GRAPHEME_EXTR_MAXBYTES", int64_t{kByBytes}},
    {"GRAPHEME_EXTR_MAXCHARS", int64_t{kByCodepoints}},
};

} // namespace
} // namespace unicode

void add_unicode_builtins(Library& library) {
    library.add("Unicode", unicode::kFunctions);
    library.add(unicode::kClasses);
    library.add(unicode::kConstants);
}

} // namespace calf
