#include <algorithm>

#include "library/random/random.h"
#include "library/standard/strings/blocks.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/copy_observer.h"

// Functions that keep a string's length, and so can work in place.
namespace calf {
namespace {

template <const RangeShift& Shift>
StringRef change_case(StringRef text) {
    return Shift.apply(std::move(text));
}

template <char (*Map)(char)>
StringRef map_first_byte(StringRef text) {
    const char first = text->data()[0];
    if (Map(first) == first) return text;
    String::separate(text)[0] = Map(first);
    return text;
}

char* bytes_to_rewrite(StringRef& text) {
    if (text->is_writable()) note_rebuild(*text, text->size());
    return String::separate(text);
}

constexpr char rotate_13(char byte) {
    if (!is_alpha(byte)) return byte;
    return static_cast<char>(to_lower(byte) < 'n' ? byte + 13 : byte - 13);
}

StringRef str_rot13(StringRef text) {
    char* bytes = bytes_to_rewrite(text);
    std::transform(bytes, bytes + text->size(), bytes, rotate_13);
    return text;
}

StringRef ucwords(StringRef text, std::string_view separators) {
    if (text->is_empty()) return text;
    const ByteSet ends_word = ByteSet::with_ranges(separators);
    char* bytes = bytes_to_rewrite(text);
    bytes[0] = to_upper(bytes[0]);
    for (size_t at = 1, size = text->size(); at < size; ++at) {
        if (ends_word.contains(bytes[at - 1])) bytes[at] = to_upper(bytes[at]);
    }
    return text;
}

StringRef strrev(std::string_view text) {
    StringRef reversed = String::uninitialized(text.size());
    char* out = reversed->mutable_data();
    for (uint64_t word = 0; text.size() >= sizeof word; text.remove_suffix(sizeof word), out += sizeof word) {
        std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
        word = __builtin_bswap64(word);
        std::memcpy(out, &word, sizeof word);
    }
    std::reverse_copy(text.begin(), text.end(), out);
    return reversed;
}

StringRef str_shuffle(StringRef text) {
    if (text->size() < 2) return text;
    char* bytes = bytes_to_rewrite(text);
    for (auto last = static_cast<int64_t>(text->size()) - 1; last > 0; --last) {
        std::swap(bytes[last], bytes[random_in_range(0, last)]);
    }
    return text;
}

constexpr Builtin kTransformingFunctions[] = {
    builtin<change_case<kToLowercase>>("strtolower(string $string): string"),
    builtin<change_case<kToUppercase>>("strtoupper(string $string): string"),
    builtin<map_first_byte<to_lower>>("lcfirst(string $string): string"),
    builtin<map_first_byte<to_upper>>("ucfirst(string $string): string"),
    builtin<ucwords>(R"(ucwords(string $string, string $separators = " \t\r\n\f\v"): string)"),
    builtin<str_rot13>("str_rot13(string $string): string"),
    builtin<strrev>("strrev(string $string): string"),
    builtin<str_shuffle>("str_shuffle(string $string): string"),
};

} // namespace

void add_transforming_functions(Library& library) {
    library.add(kStringsArea, kTransformingFunctions);
}

} // namespace calf
