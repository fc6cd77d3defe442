#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// What Tab does with several completions.
namespace calf {

// The whole characters that all of the words start with. There must be a word.
std::string_view common_start(const std::vector<std::string>& words);
// A table that fits in `width` columns. A long one is cut short.
std::string tabulate(const std::vector<std::string>& words, size_t width);
size_t count_characters(std::string_view text);

} // namespace calf
