#include <algorithm>

#include "library/standard/frameless.h"
#include "library/standard/strings/blocks.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"

namespace calf {
namespace {

OrFalse<size_t> found_or_false(size_t position) {
    if (position == kNotFound) return {};
    return position;
}

OrFalse<size_t> php_strpos(std::string_view haystack, std::string_view needle, int64_t offset) {
    const size_t from = offset == 0 ? 0 : checked_offset(offset, haystack.size(), 3);
    return found_or_false(find_text(haystack, needle, from));
}

// Folds one window at a time, so that a scan by repeated calls stays linear.
size_t find_in_folded_windows(std::string_view haystack, const String& needle, size_t from) {
    if (needle.size() > haystack.size() - from) return kNotFound;
    const StringRef wanted = lowercase_string(needle);
    const size_t step = std::max<size_t>(needle.size(), 256);
    for (;; from += step) {
        const StringRef window = lowercase_copy(haystack.substr(from, step + needle.size()));
        const size_t found = find_text(*window, *wanted);
        if (found != kNotFound) return from + found;
        if (from + window->size() == haystack.size()) return kNotFound;
    }
}

size_t find_ignoring_case(std::string_view haystack, const String& needle, size_t from) {
    if (needle.is_empty()) return from;
    for (int false_starts = 0; false_starts < kFalseStartsAllowed; ++false_starts, ++from) {
        from = find_byte_pair(haystack, from, BytePair(needle, BytePair::kCaseBit));
        if (from == kNotFound || equals_ignoring_case(haystack.substr(from, needle.size()), needle))
            return from;
    }
    return find_in_folded_windows(haystack, needle, from);
}

OrFalse<size_t> php_stripos(std::string_view haystack, const String& needle, int64_t offset) {
    return found_or_false(find_ignoring_case(haystack, needle, checked_offset(offset, haystack.size(), 3)));
}

OrFalse<size_t> php_strrpos(std::string_view haystack, std::string_view needle, int64_t offset) {
    return found_or_false(
        find_last_text(haystack, needle, checked_offset(offset, haystack.size(), 3), offset < 0));
}

OrFalse<size_t> php_strripos(const String& haystack, const String& needle, int64_t offset) {
    return php_strrpos(*kToLowercase.apply(haystack), *kToLowercase.apply(needle), offset);
}

OrFalse<StringRef> part_at(const String& haystack, size_t position, bool before) {
    if (position == kNotFound) return {};
    return haystack.slice(before ? haystack.view().substr(0, position) : haystack.view().substr(position));
}

OrFalse<StringRef> php_strstr(const String& haystack, std::string_view needle, bool before_needle) {
    return part_at(haystack, find_text(haystack, needle), before_needle);
}

OrFalse<StringRef> php_stristr(const String& haystack, const String& needle, bool before_needle) {
    return part_at(haystack, find_ignoring_case(haystack, needle, 0), before_needle);
}

OrFalse<StringRef> php_strrchr(const String& haystack, std::string_view needle, bool before_needle) {
    return part_at(haystack, find_last_byte(haystack, peek_at(needle, 0)), before_needle);
}

OrFalse<StringRef> php_strpbrk(const String& text, std::string_view characters) {
    if (characters.empty()) throw_argument_value_error(2, "must be a non-empty string");
    const size_t position = ByteSet(characters).next_member(text);
    return part_at(text, position < text.size() ? position : kNotFound, false);
}

bool str_contains(std::string_view haystack, std::string_view needle) {
    return find_text(haystack, needle) != kNotFound;
}

bool str_starts_with(std::string_view haystack, std::string_view needle) {
    return haystack.starts_with(needle);
}

bool str_ends_with(std::string_view haystack, std::string_view needle) {
    return haystack.ends_with(needle);
}

size_t substr_count(std::string_view haystack, std::string_view needle, int64_t offset,
                    std::optional<int64_t> length) {
    if (needle.empty()) throw_argument_value_error(2, "must not be empty");
    haystack.remove_prefix(checked_offset(offset, haystack.size(), 3));
    if (length) haystack = haystack.substr(0, checked_offset(*length, haystack.size(), 4));
    return count_occurrences(haystack, needle);
}

size_t php_strspn(std::string_view text, std::string_view characters, int64_t offset,
                  std::optional<int64_t> length) {
    return ByteSet(characters).skip_members(clamped_slice(text, offset, length));
}

size_t php_strcspn(std::string_view text, std::string_view characters, int64_t offset,
                   std::optional<int64_t> length) {
    const std::string_view part = clamped_slice(text, offset, length);
    if (characters.size() == 1) return std::min(part.find(characters[0]), part.size());
    return ByteSet(characters).next_member(part);
}

template <bool (*Test)(std::string_view, std::string_view)>
constexpr Builtin text_test(std::string_view signature) {
    return builtin<Test>(signature).template frameless<nullptr, on_two_strings<Test>>();
}

constexpr Builtin kSearchingFunctions[] = {
    builtin<php_strpos>("strpos(string $haystack, string $needle, int $offset = 0): int|false")
        .frameless_in_php(2, 3),
    builtin<php_stripos>("stripos(string $haystack, string $needle, int $offset = 0): int|false"),
    builtin<php_strrpos>("strrpos(string $haystack, string $needle, int $offset = 0): int|false"),
    builtin<php_strripos>("strripos(string $haystack, string $needle, int $offset = 0): int|false"),
    builtin<php_strstr>("strstr(string $haystack, string $needle, bool $before_needle = false): string|false")
        .frameless_in_php(2, 3),
    builtin<php_strstr>(
        "strchr(string $haystack, string $needle, bool $before_needle = false): string|false"),
    builtin<php_stristr>(
        "stristr(string $haystack, string $needle, bool $before_needle = false): string|false"),
    builtin<php_strrchr>(
        "strrchr(string $haystack, string $needle, bool $before_needle = false): string|false"),
    builtin<php_strpbrk>("strpbrk(string $string, string $characters): string|false"),
    text_test<str_contains>("str_contains(string $haystack, string $needle): bool").frameless_in_php(2, 2),
    text_test<str_starts_with>("str_starts_with(string $haystack, string $needle): bool")
        .frameless_in_php(2, 2),
    text_test<str_ends_with>("str_ends_with(string $haystack, string $needle): bool"),
    builtin<substr_count>(
        "substr_count(string $haystack, string $needle, int $offset = 0, ?int $length = null): int"),
    builtin<php_strspn>(
        "strspn(string $string, string $characters, int $offset = 0, ?int $length = null): int"),
    builtin<php_strcspn>(
        "strcspn(string $string, string $characters, int $offset = 0, ?int $length = null): int"),
};

} // namespace

void add_searching_functions(Library& library) {
    library.add(kStringsArea, kSearchingFunctions);
}

} // namespace calf
