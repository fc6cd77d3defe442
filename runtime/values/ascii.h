#pragma once

#include <string>
#include <string_view>

#include "runtime/values/string.h"

// PHP's names and string functions fold case in ASCII only, whatever the locale.
namespace calf {

constexpr bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}
constexpr bool is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}
constexpr bool is_lower(char byte) {
    return byte >= 'a' && byte <= 'z';
}
constexpr bool is_alpha(char byte) {
    return is_upper(byte) || is_lower(byte);
}
constexpr bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
constexpr char to_lower(char byte) {
    return is_upper(byte) ? static_cast<char>(byte + ('a' - 'A')) : byte;
}
constexpr char to_upper(char byte) {
    return is_lower(byte) ? static_cast<char>(byte - ('a' - 'A')) : byte;
}

std::string lowercase(std::string_view text);
StringRef lowercase_copy(std::string_view text);
// `text` itself if it has no capital.
StringRef lowercase_string(const String& text);
bool equals_ignoring_case(std::string_view left, std::string_view right);

} // namespace calf
