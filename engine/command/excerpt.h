#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace calf {

// A line of source with carets under `size` bytes from `start`, and the note after them:
//
//      3 | echo strlne($name);
//        |      ^^^^^^ did you mean strlen()?
//
// A long line is cut to the part around the carets.
std::string excerpt(std::string_view line, uint32_t line_number, size_t start, size_t size,
                    std::string_view note = {});

// The text with U+FFFD for each control character and each byte that is not UTF-8, and spaces for tabs.
std::string safe_for_terminal(std::string_view text);

// A double-quoted literal, with escapes for whatever a terminal would not show as text.
std::string quote_string(std::string_view text);

// Cut between two characters, and with "..." after it, if it is longer than that.
std::string shortened(std::string_view text, size_t most_bytes);
// Without the spaces, tabs and line breaks around it.
std::string_view trimmed(std::string_view text);

} // namespace calf
