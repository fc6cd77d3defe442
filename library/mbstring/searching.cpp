#include <algorithm>

#include "library/mbstring/letter_case.h"
#include "library/mbstring/tables.h"
#include "library/standard/strings/text.h"

namespace calf {
namespace {

enum Search : uint8_t { kFirst = 0, kLast = 1, kIgnoringCase = 2 };

// In UTF-8 a match of bytes is a match of characters. A simple folding keeps their positions.
StringRef searchable(const String& text, const Encoding& encoding, int search) {
    StringRef utf8 =
        encoding.is_utf8() ? StringRef(text) : convert_encoding(text, encoding, Encoding::utf8());
    if (!(search & kIgnoringCase)) return utf8;
    return convert_case(*utf8, Encoding::utf8(), LetterCase::Folded, CaseMapping::Simple);
}

size_t byte_offset(std::string_view text, int64_t offset) {
    if (offset == 0) return 0;
    const size_t characters = checked_offset(offset, Encoding::utf8().count_characters(text), 3);
    return Encoding::utf8().first_characters(text, characters).size();
}

OrFalse<size_t> find_position(const String& haystack, const String& needle, int64_t offset,
                              const Encoding& encoding, int search) {
    if ((search & kIgnoringCase) && haystack.is_empty()) return {};
    const StringRef text = searchable(haystack, encoding, search);
    const StringRef wanted = searchable(needle, encoding, search);
    const size_t bound = byte_offset(*text, offset);
    const size_t found =
        search & kLast ? find_last_text(*text, *wanted, bound, offset < 0) : find_text(*text, *wanted, bound);
    if (found == kNotFound) return {};
    return found - std::count_if(text->data(), text->data() + found, is_continuation_byte);
}

template <int How>
OrFalse<size_t> position(const String& haystack, const String& needle, int64_t offset,
                         const String* encoding) {
    return find_position(haystack, needle, offset, Encoding::from_argument(encoding, 4), How);
}

template <int How>
OrFalse<StringRef> part(const String& haystack, const String& needle, bool before_needle,
                        const String* encoding_name) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 4);
    const OrFalse<size_t> found = find_position(haystack, needle, 0, encoding, How);
    if (!found) return {};
    const std::string_view before = encoding.first_characters(haystack, *found);
    return substring(haystack, before_needle ? before : haystack.view().substr(before.size()));
}

size_t mb_substr_count(const String& haystack, const String& needle, const String* encoding_name) {
    if (needle.is_empty()) throw_argument_value_error(2, "must not be empty");
    const Encoding& encoding = Encoding::from_argument(encoding_name, 3);
    const StringRef wanted = searchable(needle, encoding, kFirst);
    // Conversion may drop every byte of a needle that is not valid.
    return wanted->is_empty() ? 0 : count_occurrences(*searchable(haystack, encoding, kFirst), *wanted);
}

#define GIVES_POSITION \
    "(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false"
#define GIVES_PART                                                                                \
    "(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): " \
    "string|false"

constexpr Builtin kSearchingFunctions[] = {
    builtin<position<kFirst>>("mb_strpos" GIVES_POSITION),
    builtin<position<kLast>>("mb_strrpos" GIVES_POSITION),
    builtin<position<kFirst | kIgnoringCase>>("mb_stripos" GIVES_POSITION),
    builtin<position<kLast | kIgnoringCase>>("mb_strripos" GIVES_POSITION),
    builtin<part<kFirst>>("mb_strstr" GIVES_PART),
    builtin<part<kLast>>("mb_strrchr" GIVES_PART),
    builtin<part<kFirst | kIgnoringCase>>("mb_stristr" GIVES_PART),
    builtin<part<kLast | kIgnoringCase>>("mb_strrichr" GIVES_PART),
    builtin<mb_substr_count>(
        "mb_substr_count(string $haystack, string $needle, ?string $encoding = null): int"),
};

#undef GIVES_POSITION
#undef GIVES_PART

} // namespace

void add_multibyte_search_functions(Library& library) {
    library.add(kUnicodeArea, kSearchingFunctions);
}

} // namespace calf
