#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

// What the string built-ins share.
namespace calf {

inline constexpr size_t kNotFound = std::string_view::npos;
inline constexpr std::string_view kLowerHexDigits = "0123456789abcdef";
inline constexpr std::string_view kUpperHexDigits = "0123456789ABCDEF";

constexpr unsigned char byte_of(char character) {
    return static_cast<unsigned char>(character);
}

// -1 for any other byte.
constexpr int hex_digit_value(char digit) {
    if (is_digit(digit)) return digit - '0';
    const char lower = to_lower(digit);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

constexpr bool is_alphanumeric(char byte) {
    return is_alpha(byte) || is_digit(byte);
}
constexpr bool is_printable(char byte) {
    return byte >= ' ' && byte <= '~';
}
constexpr bool is_control(char byte) {
    return byte_of(byte) < ' ' || byte == '\x7f';
}
constexpr bool is_hex_digit(char byte) {
    return hex_digit_value(byte) >= 0;
}

// NUL past the end, for parsers that look ahead.
constexpr char peek_at(std::string_view text, size_t position) {
    return position < text.size() ? text[position] : '\0';
}

constexpr std::string_view until_nul(std::string_view text) {
    return text.substr(0, text.find('\0'));
}

// `text` without any of `unwanted` at either end.
constexpr std::string_view without_ends(std::string_view text, std::string_view unwanted) {
    text = text.substr(0, text.find_last_not_of(unwanted) + 1);
    return text.substr(std::min(text.find_first_not_of(unwanted), text.size()));
}

class ByteSet {
public:
    constexpr ByteSet() = default;
    constexpr explicit ByteSet(std::string_view members) {
        for (char member : members) {
            add(member);
        }
    }
    template <typename Predicate>
    static constexpr ByteSet where(Predicate holds) {
        ByteSet set;
        for (size_t byte = 0; byte < set.members_.size(); ++byte) {
            set.members_[byte] = holds(static_cast<char>(byte));
        }
        return set;
    }
    // A list such as "a..z_", with PHP's warnings for a malformed range.
    static ByteSet with_ranges(std::string_view list);

    constexpr void add(char byte) { members_[byte_of(byte)] = true; }
    constexpr void add_range(char first, char last) {
        for (unsigned byte = byte_of(first); byte <= byte_of(last); ++byte) {
            members_[byte] = true;
        }
    }
    constexpr bool contains(char byte) const { return members_[byte_of(byte)]; }

    // The first position from `at` on that holds a member, or the size of `text`.
    size_t next_member(std::string_view text, size_t at = 0) const {
        while (at < text.size() && !contains(text[at])) {
            ++at;
        }
        return at;
    }
    // The first position from `at` on that holds no member, or the size of `text`.
    size_t skip_members(std::string_view text, size_t at = 0) const {
        while (at < text.size() && contains(text[at])) {
            ++at;
        }
        return at;
    }

private:
    std::array<bool, 256> members_{};
};

inline constexpr ByteSet kEveryByte = ByteSet::where([](char /*byte*/) { return true; });

// The difference of the first bytes that differ; failing that, the order of the lengths.
template <bool FoldsCase>
int compare_bytes(std::string_view left, std::string_view right) {
    const size_t common = std::min(left.size(), right.size());
    size_t at = 0;
    while (at + 8 <= common && std::memcmp(left.data() + at, right.data() + at, 8) == 0) {
        at += 8;
    }
    const auto weight = [](char byte) { return byte_of(FoldsCase ? to_lower(byte) : byte); };
    for (; at < common; ++at) {
        if (int difference = weight(left[at]) - weight(right[at])) return difference;
    }
    return left.size() < right.size() ? -1 : left.size() > right.size();
}

// How often a search may find only the ends of its needle, before it turns to a way with a better worst case.
inline constexpr int kFalseStartsAllowed = 16;

size_t find_long_text(std::string_view haystack, std::string_view needle, size_t from);

// As string_view::find, but in linear time. `from` must be within `haystack`, or at its end.
inline size_t find_text(std::string_view haystack, std::string_view needle, size_t from = 0) {
    return needle.size() == 1 ? haystack.find(needle[0], from) : find_long_text(haystack, needle, from);
}

// The last match that starts at or after `bound`, or at or before it if `is_upper_bound`.
size_t find_last_text(std::string_view haystack, std::string_view needle, size_t bound, bool is_upper_bound);
size_t find_last_byte(std::string_view text, char byte);

// Matches that do not overlap. `needle` must not be empty.
size_t count_occurrences(std::string_view haystack, std::string_view needle);

// count * each + extra, or PHP's fatal error if that overflows.
size_t checked_size(size_t count, size_t each, size_t extra = 0);

// The part that substr() takes: a negative offset or length counts from the end, and both are clamped.
inline std::string_view clamped_slice(std::string_view text, int64_t offset, std::optional<int64_t> length) {
    const auto size = static_cast<int64_t>(text.size());
    const int64_t start = offset < 0 ? std::max<int64_t>(size + offset, 0) : std::min(offset, size);
    const int64_t rest = size - start;
    const int64_t wanted = length.value_or(rest);
    const int64_t count = wanted < 0 ? std::max<int64_t>(rest + wanted, 0) : std::min(wanted, rest);
    return {text.data() + start, static_cast<size_t>(count)};
}

// A position in a haystack of `size`, counted from the end if negative. Throws for the running function's
// argument `number` if it is outside.
size_t checked_offset(int64_t offset, size_t size, uint32_t number);

// Copies `text`, but at each byte in `special` calls `rewrite(out, position)`, which writes what takes its
// place and returns the position to go on from. `text` itself is the result if it has no such byte.
template <typename Rewrite>
StringRef rewrite_bytes(const String& text, const ByteSet& special, Rewrite rewrite) {
    const std::string_view input = text;
    size_t at = special.next_member(input);
    if (at == input.size()) return text;
    StringBuilder out(input.size() + input.size() / 4 + 16);
    size_t copied = 0;
    while (at < input.size()) {
        if (at > copied) out << std::string_view(input.data() + copied, at - copied);
        copied = rewrite(out, at);
        at = special.next_member(input, copied);
    }
    out << input.substr(copied);
    return out.take();
}

// Whether `name`, in any case, is one of the space-separated `names`.
bool lists_name(std::string_view names, std::string_view name);

StringRef to_hex(std::string_view bytes);

} // namespace calf
