#include "library/standard/strings/text.h"

#include "library/standard/strings/blocks.h"
#include "runtime/errors/errors.h"

namespace calf {
namespace {

// `dots` is where a ".." stands that is not part of a valid range.
std::string_view range_fault(std::string_view list, size_t dots) {
    if (dots == 0) return ", no character to the left of '..'";
    if (dots + 2 >= list.size()) return ", no character to the right of '..'";
    if (byte_of(list[dots - 1]) > byte_of(list[dots + 2])) return ", '..'-range needs to be incrementing";
    return "";
}

// The last byte goes first, as the cheapest way to refuse. `needle` must fit at `position`.
bool matches_at(std::string_view haystack, size_t position, std::string_view needle) {
    const std::string_view candidate(haystack.data() + position, needle.size());
    constexpr size_t kLongestComparedHere = 8;
    if (candidate.back() != needle.back()) return false;
    if (needle.size() > kLongestComparedHere) return candidate == needle;
    return std::mismatch(needle.begin(), needle.end() - 1, candidate.begin()).first == needle.end() - 1;
}

} // namespace

ByteSet ByteSet::with_ranges(std::string_view list) {
    const auto has_dots_at = [list](size_t at) {
        return peek_at(list, at) == '.' && peek_at(list, at + 1) == '.';
    };
    ByteSet set;
    for (size_t at = 0; at < list.size(); ++at) {
        if (at + 3 < list.size() && has_dots_at(at + 1) && byte_of(list[at + 3]) >= byte_of(list[at])) {
            set.add_range(list[at], list[at + 3]);
            at += 3;
        } else if (has_dots_at(at)) {
            function_warning("Invalid '..'-range{}", range_fault(list, at));
        } else {
            set.add(list[at]);
        }
    }
    return set;
}

// Looks only where both ends of the needle are in place. After many false starts memmem takes over, which is
// slower to set up but bounds the worst case.
size_t find_long_text(std::string_view haystack, std::string_view needle, size_t from) {
    constexpr size_t kLongestShortText = 48;
    if (needle.empty()) return from;
    if (haystack.size() - from > kLongestShortText) {
        from = haystack.find(needle.front(), from); // Often enough, and memchr has the widest vectors.
        if (from == kNotFound || needle.size() > haystack.size() - from) return kNotFound;
        if (matches_at(haystack, from, needle)) return from;
    }
    for (int false_starts = 0; false_starts < kFalseStartsAllowed; ++false_starts, ++from) {
        from = find_byte_pair(haystack, from, BytePair(needle));
        if (from == kNotFound || needle.size() == 2 || matches_at(haystack, from, needle)) return from;
    }
    const void* found = memmem(haystack.data() + from, haystack.size() - from, needle.data(), needle.size());
    return found ? static_cast<size_t>(static_cast<const char*>(found) - haystack.data()) : kNotFound;
}

size_t find_last_byte(std::string_view text, char byte) {
    const void* found = memrchr(text.data(), byte, text.size());
    return found ? static_cast<size_t>(static_cast<const char*>(found) - text.data()) : kNotFound;
}

size_t find_last_text(std::string_view haystack, std::string_view needle, size_t bound, bool is_upper_bound) {
    if (needle.size() > haystack.size()) return kNotFound;
    const size_t first = is_upper_bound ? 0 : bound;
    const size_t last = std::min(haystack.size() - needle.size(), is_upper_bound ? bound : kNotFound);
    if (first > last) return kNotFound;
    if (needle.empty()) return last;
    // The first byte is often rare, and memrchr has the widest vectors.
    size_t at = find_last_byte(haystack.substr(first, last - first + 1), needle.front());
    while (at != kNotFound) {
        if (matches_at(haystack, first + at, needle)) return first + at;
        at = find_last_byte_pair(haystack.substr(first, at + needle.size() - 1), BytePair(needle));
    }
    return kNotFound;
}

size_t count_occurrences(std::string_view haystack, std::string_view needle) {
    if (needle.size() == 1) return count_byte(haystack, needle[0]);
    size_t count = 0;
    for (size_t at = 0; (at = find_text(haystack, needle, at)) != kNotFound; at += needle.size()) {
        ++count;
    }
    return count;
}

size_t checked_size(size_t count, size_t each, size_t extra) {
    constexpr size_t kOverhead = 32; // Of a string in PHP, whose message counts it.
    size_t size = 0;
    if (__builtin_mul_overflow(count, each, &size) ||
        __builtin_add_overflow(size, extra + kOverhead, &size)) {
        fatal_error("Possible integer overflow in memory allocation ({} * {} + {})", count, each,
                    extra + kOverhead);
    }
    return size - kOverhead;
}

size_t checked_offset(int64_t offset, size_t size, uint32_t number) {
    const size_t position = static_cast<size_t>(offset) + (offset < 0 ? size : 0);
    if (position > size) throw_argument_value_error(number, "must be contained in argument #1 ($haystack)");
    return position;
}

bool lists_name(std::string_view names, std::string_view name) {
    for (size_t at = 0, end = 0; at < names.size(); at = end + 1) {
        end = std::find(names.begin() + at, names.end(), ' ') - names.begin();
        if (equals_ignoring_case(names.substr(at, end - at), name)) return true;
    }
    return false;
}

StringRef to_hex(std::string_view bytes) {
    StringRef hex = String::uninitialized(bytes.size() * 2);
    char* out = hex->mutable_data();
    for (char byte : bytes) {
        *out++ = kLowerHexDigits[byte_of(byte) >> 4];
        *out++ = kLowerHexDigits[byte_of(byte) & 15];
    }
    return hex;
}

} // namespace calf
