#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "runtime/values/string.h"

// Work on 16 bytes at a time, in the compiler's portable vector types.
namespace calf {

// Comparing two gives a mask: all ones in each byte where the comparison holds.
using Block = unsigned char __attribute__((vector_size(16)));

inline Block load_block(const char* bytes) {
    Block block;
    std::memcpy(&block, bytes, sizeof block);
    return block;
}

inline void store_block(char* bytes, Block block) {
    std::memcpy(bytes, &block, sizeof block);
}

inline bool is_zero(Block block) {
    uint64_t halves[2];
    std::memcpy(halves, &block, sizeof block);
    return (halves[0] | halves[1]) == 0;
}

// Adds `shift` to each byte from `first` to `last`: a change of case, or of one byte for another.
struct RangeShift {
    unsigned char first;
    unsigned char last;
    unsigned char shift;

    char operator()(char byte) const {
        const auto value = static_cast<unsigned char>(byte);
        return static_cast<char>(value >= first && value <= last ? value + shift : value);
    }
    Block operator()(Block block) const {
        return block + (Block((block >= first) & (block <= last)) & shift);
    }

    bool changes(std::string_view text) const;
    // `out` may be `text` itself.
    void write(std::string_view text, char* out) const;
    // In place if `text` is not shared.
    StringRef apply(StringRef text) const;
};

constexpr RangeShift byte_replacement(unsigned char from, unsigned char to) {
    return {from, from, static_cast<unsigned char>(to - from)};
}

inline constexpr RangeShift kToLowercase = {'A', 'Z', 'a' - 'A'};
inline constexpr RangeShift kToUppercase = {'a', 'z', static_cast<unsigned char>('A' - 'a')};

size_t count_byte(std::string_view text, char byte);

// The first position from `from` on that holds `first`, with `second` standing `distance` further on, or
// npos.
size_t find_byte_pair(std::string_view text, size_t from, char first, char second, size_t distance);

} // namespace calf
