#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax_error.h"

// The values that number and string tokens spell.
namespace calf {

// 16, 8 or 2 if `text` opens with "0x", "0o" or "0b"; otherwise 0.
int prefixed_base(std::string_view text);

// True for an integer such as 089, which opens as octal but is not.
bool is_malformed_octal(std::string_view text);

// Empty if the integer is too big for 64 bits.
std::optional<int64_t> integer_literal_value(std::string_view text);

// Also takes the integers that are too big.
double float_literal_value(std::string_view text);

std::string unescape_single_quoted(std::string_view text);

// `quote` is the delimiter that a backslash escapes; a heredoc has none, and passes NUL.
// Throws SyntaxError.
std::string unescape_double_quoted(std::string_view text, char quote, uint32_t line,
                                   std::vector<SyntaxWarning>& warnings);

// One run of literal text in a heredoc or nowdoc.
struct HeredocText {
    std::string_view text;
    uint32_t line;
    bool starts_line; // no interpolation comes before it on its first line
    bool ends_line;   // none comes after it on its last
};

// Removes the closing label's indentation from every line. Throws SyntaxError.
std::string strip_indentation(const HeredocText& part, std::string_view indentation);

SyntaxError mixed_indentation_error(uint32_t line);

} // namespace calf
