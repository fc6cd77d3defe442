#include <utf8proc.h>

#include <algorithm>

#include "library/mbstring/character_index.h"
#include "library/mbstring/letter_case.h"
#include "library/mbstring/plain_text.h"
#include "library/mbstring/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// Counting, cutting and mapping by character.
namespace calf {
namespace {

// MB_CASE_* is a LetterCase, plus this for a simple mapping.
constexpr int64_t kSimpleMode = 4;

size_t mb_strlen(const String& text, const String* encoding) {
    const PlainText plain(text, Encoding::from_argument(encoding, 2));
    return CharacterIndex(*plain.bytes, plain.encoding).count();
}

StringRef mb_substr(const String& text, int64_t start, std::optional<int64_t> length,
                    const String* encoding_name) {
    if (start == INT64_MIN || length == INT64_MIN) {
        throw_argument_value_error(start == INT64_MIN ? 2 : 3, "must be between {} and {}", -INT64_MAX,
                                   INT64_MAX);
    }
    const PlainText plain(text, Encoding::from_argument(encoding_name, 4));
    CharacterIndex index(*plain.bytes, plain.encoding);
    const auto position_from_end = [&index](int64_t count) {
        return static_cast<size_t>(std::max<int64_t>(static_cast<int64_t>(index.count()) + count, 0));
    };
    const size_t first = start >= 0 ? static_cast<size_t>(start) : position_from_end(start);
    if (!length) return plain.pack(index.part(first));
    return plain.pack(index.part(first, *length >= 0 ? first + *length : position_from_end(*length)));
}

// The start of the character that holds the byte at `offset`.
size_t start_of_utf8_character(const String& text, size_t offset) {
    if (offset == text.size()) return offset;
    Utf8Index index(text);
    return index.offset_of(index.characters_before(offset + 1) - 1);
}

// As many characters as fit in `limit` bytes, together with the shifts that they need.
StringRef cut_shifting(const String& text, const Encoding& encoding, size_t offset, size_t limit) {
    const HeapVector<char32_t> before =
        PlainText(*text.slice(text.view().substr(0, offset)), encoding).codepoints();
    const HeapVector<char32_t> all = PlainText(text, encoding).codepoints();
    const std::span rest(std::mismatch(all.begin(), all.end(), before.begin(), before.end()).first,
                         all.end());
    const auto end = std::partition_point(rest.begin(), rest.end(), [&](const char32_t& last) {
        return encode_codepoints({rest.data(), &last + 1}, encoding)->size() <= limit;
    });
    return encode_codepoints({rest.begin(), end}, encoding);
}

// Counts bytes, but moves each end back to the start of a character.
StringRef mb_strcut(const String& text, int64_t start, std::optional<int64_t> length,
                    const String* encoding_name) {
    const Encoding& named = Encoding::from_argument(encoding_name, 4);
    const Encoding& encoding = named.is_for_transfer() ? Encoding::bytes() : working_encoding(named);
    const auto whole_characters = [&encoding](std::string_view part, size_t limit) {
        size_t size = 0;
        while (size < part.size()) {
            const size_t next = size + encoding.first_characters(part.substr(size), 1).size();
            if (next > limit) break;
            size = next;
        }
        return size;
    };
    const std::string_view wanted = clamped_slice(text, start, length);
    const size_t offset = wanted.data() - text.data();
    const size_t limit = length && *length < 0 ? wanted.size() : length.value_or(INT64_MAX);
    if (named.form == Encoding::Form::Shifting) return cut_shifting(text, named, offset, limit);
    const std::string_view rest = text.view().substr(
        encoding.is_utf8() ? start_of_utf8_character(text, offset) : whole_characters(text, offset));
    return text.slice(rest.substr(0, whole_characters(rest, limit)));
}

ArrayRef mb_str_split(const String& text, int64_t length, const String* encoding_name) {
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    if (length > UINT32_MAX / 4) throw_argument_value_error(2, "is too large");
    const PlainText plain(text, Encoding::from_argument(encoding_name, 3));
    ArrayRef chunks = Array::make();
    for (std::string_view rest = *plain.bytes; !rest.empty();) {
        const std::string_view chunk = plain.encoding.first_characters(rest, length);
        chunks->append(plain.pack(String::make(chunk)));
        rest.remove_prefix(chunk.size());
    }
    return chunks;
}

// PHP counts one column even for a character that takes none.
int64_t width_of(char32_t codepoint) {
    constexpr char32_t kFirstWide = 0x1100;
    if (codepoint < kFirstWide || codepoint > kMaxCodepoint) return 1;
    return std::max(utf8proc_charwidth(static_cast<utf8proc_int32_t>(codepoint)), 1);
}

int64_t width_of(std::string_view text, const Encoding& encoding) {
    if (encoding.is_plain(text)) return static_cast<int64_t>(text.size());
    int64_t width = 0;
    encoding.for_each_character(text, [&width](char32_t codepoint) { width += width_of(codepoint); });
    return width;
}

int64_t mb_strwidth(const String& text, const String* encoding) {
    const PlainText plain(text, Encoding::from_argument(encoding, 2));
    return width_of(*plain.bytes, plain.encoding);
}

StringRef trim_to_width(std::string_view text, int64_t start, int64_t width, std::string_view marker,
                        const Encoding& encoding) {
    const auto count = static_cast<int64_t>(encoding.count_characters(text));
    if (start < -count || start > count) throw_argument_value_error(2, "is out of range");
    text = text.substr(encoding.first_characters(text, start < 0 ? start + count : start).size());
    const int64_t full_width = width_of(text, encoding);
    if (width < 0) {
        deprecated("mb_strimwidth(): passing a negative integer to argument #3 ($width) is deprecated");
        width += full_width;
    }
    if (width < 0) throw_argument_value_error(3, "is out of range");
    const bool fits = full_width <= width;
    int64_t room = fits ? width : width - width_of(marker, encoding);
    StringBuilder out;
    encoding.for_each_character(text, [&](char32_t codepoint) {
        room -= width_of(codepoint);
        if (room >= 0) encoding.append(out, codepoint);
    });
    if (!fits) out << marker;
    return out.take();
}

StringRef mb_strimwidth(const String& text, int64_t start, int64_t width, const String& marker,
                        const String* encoding_name) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 5);
    const PlainText plain(text, encoding);
    return plain.pack(
        trim_to_width(*plain.bytes, start, width, *PlainText(marker, encoding).bytes, plain.encoding));
}

// One in which a character has bytes of its own.
const Encoding& single_character_encoding(const String* name) {
    const Encoding& encoding = Encoding::from_argument(name, 2);
    if (encoding.form >= Encoding::Form::Shifting)
        throw_value_error("{}() does not support the \"{}\" encoding", running_function_name(),
                          encoding.name);
    return encoding;
}

OrFalse<uint32_t> mb_ord(const String& text, const String* encoding) {
    if (text.is_empty()) throw_argument_value_error(1, "must not be empty");
    const PlainText plain(text, single_character_encoding(encoding));
    if (plain.bytes->is_empty()) return {};
    const DecodedCharacter character = plain.encoding.decode(*plain.bytes);
    if (!character.is_valid()) return {};
    return character.codepoint;
}

OrFalse<StringRef> mb_chr(int64_t number, const String* encoding_name) {
    const Encoding& encoding = working_encoding(single_character_encoding(encoding_name));
    const auto codepoint = static_cast<char32_t>(number);
    if (number < 0 || number > kMaxCodepoint || (encoding.is_utf8() && !is_scalar_value(codepoint)))
        return {};
    StringBuilder out(4);
    if (!encoding.try_append(out, codepoint)) return {};
    return out.take();
}

template <LetterCase Wanted>
StringRef to_case(const String& text, const String* encoding) {
    return convert_case(text, Encoding::from_argument(encoding, 2), Wanted, CaseMapping::Full);
}

StringRef mb_convert_case(const String& text, int64_t mode, const String* encoding_name) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 3);
    if (mode < 0 || mode >= 2 * kSimpleMode)
        throw_argument_value_error(2, "must be one of the MB_CASE_* constants");
    return convert_case(text, encoding, static_cast<LetterCase>(mode % kSimpleMode),
                        mode < kSimpleMode ? CaseMapping::Full : CaseMapping::Simple);
}

constexpr Builtin kCharactersFunctions[] = {
    builtin<mb_strlen>("mb_strlen(string $string, ?string $encoding = null): int"),
    builtin<mb_substr>(
        "mb_substr(string $string, int $start, ?int $length = null, ?string $encoding = null): string"),
    builtin<mb_strcut>(
        "mb_strcut(string $string, int $start, ?int $length = null, ?string $encoding = null): string"),
    builtin<mb_str_split>("mb_str_split(string $string, int $length = 1, ?string $encoding = null): array"),
    builtin<mb_strwidth>("mb_strwidth(string $string, ?string $encoding = null): int"),
    builtin<mb_strimwidth>("mb_strimwidth(string $string, int $start, int $width, string $trim_marker = '', "
                           "?string $encoding = null): string"),
    builtin<mb_ord>("mb_ord(string $string, ?string $encoding = null): int|false"),
    builtin<mb_chr>("mb_chr(int $codepoint, ?string $encoding = null): string|false"),
    builtin<to_case<LetterCase::Upper>>("mb_strtoupper(string $string, ?string $encoding = null): string"),
    builtin<to_case<LetterCase::Lower>>("mb_strtolower(string $string, ?string $encoding = null): string"),
    builtin<mb_convert_case>("mb_convert_case(string $string, int $mode, ?string $encoding = null): string"),
};

constexpr int64_t mode_of(LetterCase wanted) {
    return static_cast<int64_t>(wanted);
}

constexpr BuiltinConstant kCharactersConstants[] = {
    {"MB_CASE_UPPER", mode_of(LetterCase::Upper)},
    {"MB_CASE_LOWER", mode_of(LetterCase::Lower)},
    {"MB_CASE_TITLE", mode_of(LetterCase::Title)},
    {"MB_CASE_FOLD", mode_of(LetterCase::Folded)},
    {"MB_CASE_UPPER_SIMPLE", mode_of(LetterCase::Upper) + kSimpleMode},
    {"MB_CASE_LOWER_SIMPLE", mode_of(LetterCase::Lower) + kSimpleMode},
    {"MB_CASE_TITLE_SIMPLE", mode_of(LetterCase::Title) + kSimpleMode},
    {"MB_CASE_FOLD_SIMPLE", mode_of(LetterCase::Folded) + kSimpleMode},
};

} // namespace

void add_multibyte_character_functions(Library& library) {
    library.add(kUnicodeArea, kCharactersFunctions);
    library.add(kCharactersConstants);
}

} // namespace calf
