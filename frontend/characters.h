#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

// Character classes of PHP source text. Unlike <cctype>, they ignore the locale.
namespace calf::chars {

constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// The value of a hexadecimal digit, or 16 for any other character.
constexpr int digit_value(char c) {
    if (is_digit(c)) return c - '0';
    const char lower = to_lower(c);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

inline constexpr std::array<bool, 256> kWordParts = [] {
    std::array<bool, 256> parts{};
    for (size_t byte = 0; byte < parts.size(); ++byte) {
        const char c = to_lower(static_cast<char>(byte));
        parts[byte] = (c >= 'a' && c <= 'z') || is_digit(c) || c == '_' || byte >= 0x80;
    }
    return parts;
}();

constexpr bool is_word_part(char c) {
    return kWordParts[static_cast<uint8_t>(c)];
}

constexpr bool is_word_start(char c) {
    return is_word_part(c) && !is_digit(c);
}

constexpr bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

constexpr bool is_newline(char c) {
    return c == '\n' || c == '\r';
}

constexpr bool is_whitespace(char c) {
    return is_blank(c) || is_newline(c);
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return to_lower(x) == to_lower(y); });
}

constexpr std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

// The length of the line break that opens `text`: "\n", "\r\n", "\r" or none.
constexpr size_t line_break_length(std::string_view text) {
    if (text.empty() || !is_newline(text[0])) return 0;
    return text.starts_with("\r\n") ? 2 : 1;
}

constexpr uint32_t count_line_breaks(std::string_view text) {
    uint32_t count = 0;
    for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        ++count;
    }
    for (size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        count += line_break_length(text.substr(at)) == 1;
    }
    return count;
}

} // namespace calf::chars
