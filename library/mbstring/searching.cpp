#include <algorithm>

#include "library/mbstring/character_index.h"
#include "library/mbstring/letter_case.h"
#include "library/mbstring/plain_text.h"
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

size_t byte_offset(Utf8Index& index, int64_t offset) {
    return offset == 0 ? 0 : index.offset_of(checked_offset(offset, index.character_count(), 3));
}

OrFalse<size_t> find_in_utf8(const String& text, const String& needle, int64_t offset, int search) {
    Utf8Index index(text);
    const size_t bound = byte_offset(index, offset);
    const size_t found =
        search & kLast ? find_last_text(text, needle, bound, offset < 0) : find_text(text, needle, bound);
    if (found == kNotFound) return {};
    if (index.is_valid_before(found)) return index.characters_before(found);
    return found - std::count_if(text.data(), text.data() + found, is_continuation_byte);
}

// Folds ever longer stretches from the offset on, so that a match near it costs little. `text` is valid
// UTF-8.
OrFalse<size_t> find_first_folded(const String& text, const String& folded_needle, int64_t offset) {
    constexpr size_t kFirstStretch = 32;
    CharacterIndex index(text, Encoding::utf8());
    const size_t first = checked_offset(offset, index.count(), 3);
    for (size_t length = kFirstStretch + folded_needle.size();; length *= 4) {
        const StringRef stretch = text.slice(index.between(first, first + length));
        const StringRef folded = searchable(*stretch, Encoding::utf8(), kIgnoringCase);
        if (const OrFalse<size_t> found = find_in_utf8(*folded, folded_needle, 0, kFirst))
            return first + *found;
        if (first + length >= index.count()) return {};
    }
}

OrFalse<size_t> find_position(const String& haystack, const String& needle, int64_t offset,
                              const Encoding& encoding, int search) {
    if ((search & kIgnoringCase) && haystack.is_empty()) return {};
    const StringRef wanted = searchable(needle, encoding, search);
    if (search == (kFirst | kIgnoringCase) && encoding.is_utf8() && Utf8Index(haystack).is_valid())
        return find_first_folded(haystack, *wanted, offset);
    return find_in_utf8(*searchable(haystack, encoding, search), *wanted, offset, search);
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
    const PlainText plain(haystack, encoding);
    CharacterIndex index(*plain.bytes, plain.encoding);
    return plain.pack(before_needle ? index.part(0, *found) : index.part(*found));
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
