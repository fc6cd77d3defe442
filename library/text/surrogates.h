#pragma once

// UTF-16 writes a code point past the first plane as two surrogates, which hold ten bits each.
namespace calf {

inline constexpr char32_t kSecondPlane = 0x10000;
inline constexpr char32_t kFirstHighSurrogate = 0xD800;
inline constexpr char32_t kFirstLowSurrogate = 0xDC00;
inline constexpr char32_t kSurrogateBits = 0x3FF;

constexpr bool is_high_surrogate(char32_t unit) {
    return (unit & ~kSurrogateBits) == kFirstHighSurrogate;
}
constexpr bool is_low_surrogate(char32_t unit) {
    return (unit & ~kSurrogateBits) == kFirstLowSurrogate;
}
constexpr char32_t high_surrogate_of(char32_t codepoint) {
    return kFirstHighSurrogate | (codepoint - kSecondPlane) >> 10;
}
constexpr char32_t low_surrogate_of(char32_t codepoint) {
    return kFirstLowSurrogate | (codepoint & kSurrogateBits);
}
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
    return kSecondPlane + ((high & kSurrogateBits) << 10 | (low & kSurrogateBits));
}

} // namespace calf
