#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>

#include "runtime/values/ascii.h"

// Decimal integers in text that the caller holds.
namespace calf {

inline constexpr size_t kLongestIntText = std::numeric_limits<int64_t>::digits10 + 2;

char* write_any_int(char* out, int64_t number);

// `out` must have room for the text. Returns its end.
inline char* write_int(char* out, int64_t number) {
    if (static_cast<uint64_t>(number) >= 10) return write_any_int(out, number);
    *out = static_cast<char>('0' + number);
    return out + 1;
}

// Room for any int of the same sign and number of bits. Three bits never make more than a digit.
inline size_t longest_text_like(int64_t number) {
    const auto magnitude = static_cast<uint64_t>(number < 0 ? ~number : number);
    return static_cast<size_t>(std::bit_width(magnitude)) / 3 + (number < 0 ? 2 : 1);
}

struct Digits {
    int64_t number = 0;
    size_t count = 0;
};

// The digits that start `text`, but no more of them than always fit in an int.
inline Digits leading_digits(std::string_view text) {
    Digits digits;
    for (const char digit : text.substr(0, std::numeric_limits<int64_t>::digits10)) {
        if (!is_digit(digit)) break;
        digits = {digits.number * 10 + (digit - '0'), digits.count + 1};
    }
    return digits;
}

} // namespace calf
