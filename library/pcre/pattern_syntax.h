#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace calf::regex {

// "/a+/i", taken apart.
struct DelimitedPattern {
    std::string_view expression;
    uint32_t options = 0; // PCRE2's.
    std::string problem;  // PHP's warning, if the delimiters or modifiers are wrong.
};

DelimitedPattern parse_delimited(std::string_view text);

// PCRE2's options for one of PHP's modifier letters; nothing for an unknown one.
std::optional<uint32_t> options_of_modifier(char modifier);

} // namespace calf::regex
