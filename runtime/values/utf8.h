#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/string.h"
#include "runtime/values/string_builder.h"

namespace calf {

inline constexpr char32_t kMaxCodepoint = 0x10FFFF;
inline constexpr char32_t kReplacementCharacter = 0xFFFD;
inline constexpr char32_t kInvalidCodepoint = 0xFFFFFFFF;

// Any code point but a surrogate.
constexpr bool is_scalar_value(char32_t codepoint) {
    return codepoint <= kMaxCodepoint && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

struct DecodedCharacter {
    char32_t codepoint;
    uint32_t size; // In bytes, and at least 1 even if they are not valid.

    bool is_valid() const { return codepoint != kInvalidCodepoint; }
};

constexpr bool is_continuation_byte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

// The size that the first byte of a character promises; 1 for a byte that starts none.
constexpr uint32_t utf8_size_from_lead(char lead) {
    const auto byte = static_cast<unsigned char>(lead);
    if (byte < 0xC2 || byte > 0xF4) return 1;
    return byte < 0xE0 ? 2 : (byte < 0xF0 ? 3 : 4);
}

// The first character of `text`, which must not be empty. A bad one takes the bytes that could still have
// started a good one.
DecodedCharacter decode_utf8(std::string_view text);
// As PHP reads UTF-8 outside mbstring: a bad character goes on, up to its promised size, until a byte that
// could start another.
DecodedCharacter decode_utf8_greedily(std::string_view text);
void append_utf8(StringBuilder& out, char32_t codepoint);

// How many bytes at the start of `text` are ASCII.
size_t ascii_prefix_size(std::string_view text);
// The size of the first character of `text`, which must not be empty, or 0 if it is not valid.
constexpr size_t valid_utf8_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const size_t size = utf8_size_from_lead(text[0]);
    if (size == 1 || size > text.size()) return 0;
    // The second byte rules out overlong forms, surrogates and what lies past the last code point.
    const auto second = static_cast<unsigned char>(text[1]);
    if (second < (lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80))) return 0;
    if (second > (lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF))) return 0;
    return (size < 3 || is_continuation_byte(text[2])) && (size < 4 || is_continuation_byte(text[3])) ? size
                                                                                                      : 0;
}

} // namespace calf
