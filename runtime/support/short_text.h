#pragma once

#include <cstring>
#include <string_view>

// Most text is shorter than a call of memcpy() or memcmp() is worth. It is handled as its two ends, which may
// overlap.
namespace calf {

template <size_t Width>
[[gnu::always_inline]] inline void copy_ends(char* out, std::string_view text) {
    std::memcpy(out, text.data(), Width);
    std::memcpy(out + text.size() - Width, text.data() + text.size() - Width, Width);
}

// Returns the end of what was written.
[[gnu::always_inline]] inline char* write_text(char* out, std::string_view text) {
    const size_t size = text.size();
    if (size > 16) {
        std::memcpy(out, text.data(), size);
    } else if (size >= 8) {
        copy_ends<8>(out, text);
    } else if (size >= 4) {
        copy_ends<4>(out, text);
    } else if (size != 0) {
        copy_ends<1>(out, text);
        out[size / 2] = text[size / 2];
    }
    return out + size;
}

template <size_t Width>
[[gnu::always_inline]] inline bool have_same_ends(const char* left, const char* right, size_t size) {
    const size_t last = size - Width;
    return std::memcmp(left, right, Width) == 0 && std::memcmp(left + last, right + last, Width) == 0;
}

inline bool have_same_bytes(const char* left, const char* right, size_t size) {
    if (size > 32) return std::memcmp(left, right, size) == 0;
    if (size >= 16) return have_same_ends<16>(left, right, size);
    if (size >= 8) return have_same_ends<8>(left, right, size);
    if (size >= 4) return have_same_ends<4>(left, right, size);
    if (size >= 2) return have_same_ends<2>(left, right, size);
    return size == 0 || *left == *right;
}

} // namespace calf
