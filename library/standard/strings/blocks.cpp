#include "library/standard/strings/blocks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <utility>

namespace calf {
namespace {

Block lanes_equal_to(const char* bytes, char wanted) {
    return Block(load_block(bytes) == static_cast<unsigned char>(wanted));
}

// The mask must not be zero.
size_t first_lane(Block mask) {
    const auto lane_in = [](uint64_t half) {
        return (std::endian::native == std::endian::little ? std::countr_zero(half)
                                                           : std::countl_zero(half)) /
               CHAR_BIT;
    };
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(mask);
    return low != 0 ? lane_in(low) : sizeof low + lane_in(high);
}

} // namespace

// Here and below, the last block may overlap the one before it.
bool RangeShift::changes(std::string_view text) const {
    if (text.size() < sizeof(Block)) {
        return std::any_of(text.begin(), text.end(), [this](char byte) { return (*this)(byte) != byte; });
    }
    for (size_t at = 0; at < text.size(); at += sizeof(Block)) {
        const Block block = load_block(text.data() + std::min(at, text.size() - sizeof(Block)));
        if (!is_zero((*this)(block) ^ block)) return true;
    }
    return false;
}

void RangeShift::write(std::string_view text, char* out) const {
    const RangeShift map = *this; // A copy, which the stores cannot be taken to change.
    if (text.size() < sizeof(Block)) {
        std::transform(text.begin(), text.end(), out, map);
        return;
    }
    const size_t last = text.size() - sizeof(Block);
    const Block last_block = map(load_block(text.data() + last));
    for (size_t at = 0; at < last; at += sizeof(Block)) {
        store_block(out + at, map(load_block(text.data() + at)));
    }
    store_block(out + last, last_block);
}

StringRef RangeShift::apply(StringRef text) const {
    const std::string_view input = *text;
    if (!changes(input)) return text;
    StringRef result = text->is_writable() ? std::move(text) : String::uninitialized(input.size());
    write(input, result->mutable_data());
    return result;
}

size_t count_byte(std::string_view text, char byte) {
    size_t count = 0;
    while (text.size() >= sizeof(Block)) {
        Block counts = {};
        for (size_t left = std::min<size_t>(text.size() / sizeof(Block), UCHAR_MAX); left > 0; --left) {
            counts -= lanes_equal_to(text.data(), byte);
            text.remove_prefix(sizeof(Block));
        }
        for (size_t lane = 0; lane < sizeof(Block); ++lane) {
            count += counts[lane];
        }
    }
    return count + std::count(text.begin(), text.end(), byte);
}

size_t find_byte_pair(std::string_view text, size_t from, char first, char second, size_t distance) {
    for (; from + distance + sizeof(Block) <= text.size(); from += sizeof(Block)) {
        const Block found =
            lanes_equal_to(&text[from], first) & lanes_equal_to(&text[from + distance], second);
        if (!is_zero(found)) return from + first_lane(found);
    }
    for (; from + distance < text.size(); ++from) {
        if (text[from] == first && text[from + distance] == second) return from;
    }
    return std::string_view::npos;
}

} // namespace calf
