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

// The two ends of a needle, which rule out most of the places where it is not.
struct BytePair {
    static constexpr unsigned char kCaseBit = 'a' - 'A';

    // `needle` must not be empty.
    explicit BytePair(std::string_view needle, unsigned char ignored = 0)
        : first(needle.front()), second(needle.back()), ignored_bits(ignored), distance(needle.size() - 1) {}

    bool is_at(const char* bytes) const {
        return static_cast<unsigned char>(((bytes[0] ^ first) | (bytes[distance] ^ second)) &
                                          ~ignored_bits) == 0;
    }

    unsigned char first;
    unsigned char second;
    unsigned char ignored_bits;
    size_t distance;
};

// Each gives npos if the pair is nowhere.
size_t find_byte_pair(std::string_view text, size_t from, BytePair pair);
size_t find_last_byte_pair(std::string_view text, BytePair pair);

} // namespace calf
