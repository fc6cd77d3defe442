#pragma once

#include <array>
#include <cstdint>

namespace calf {

// A place between two characters of UTF-8, as the count of each unit before it.
struct TextPosition {
    uint32_t bytes = 0;
    uint32_t characters = 0;
};

// What a Utf8Index has found out about a string. Each fact is about a prefix, so appending leaves it true.
struct TextFacts {
    uint32_t valid_size = 0;
    TextPosition counted; // The furthest that was reached. Its two counts are equal if it is all ASCII.
    // The latest first. There are two, so that text can be walked from both ends at once.
    std::array<TextPosition, 2> cursors;
};

} // namespace calf
