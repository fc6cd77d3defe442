#include "library/standard/strings/blocks.h"
#include "runtime/values/copy_observer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <limits>
#include <utility>

namespace calf {
namespace {

Block lanes_equal_to(const char* bytes, char wanted) {
    return Block(load_block(bytes) == static_cast<unsigned char>(wanted));
}

Block lanes_with(const char* bytes, BytePair pair) {
    const auto lanes_like = [&](const char* start, unsigned char wanted) {
        return Block((load_block(start) | pair.ignored_bits) ==
                     static_cast<unsigned char>(wanted | pair.ignored_bits));
    };
    return lanes_like(bytes, pair.first) & lanes_like(bytes + pair.distance, pair.second);
}

// A text shorter than a block, but not empty, goes into one as two ends of this many bytes, which may
// overlap.
template <typename Word>
Block load_ends(std::string_view text) {
    std::array<Word, 2> ends{};
    std::memcpy(&ends[0], text.data(), sizeof(Word));
    std::memcpy(&ends[1], text.data() + text.size() - sizeof(Word), sizeof(Word));
    // Repeating them fills the block with no byte that the text lacks.
    constexpr uint64_t kRepeater = UINT64_MAX / std::numeric_limits<Word>::max();
    return std::bit_cast<Block>(std::array{ends[0] * kRepeater, ends[1] * kRepeater});
}

template <typename Word>
void store_ends(char* out, size_t size, Block block) {
    const auto [head, tail] = std::bit_cast<std::array<uint64_t, 2>>(block);
    std::memcpy(out, &head, sizeof(Word));
    std::memcpy(out + size - sizeof(Word), &tail, sizeof(Word));
}

// Calls `action` with a Word for those two.
template <typename Action>
auto with_word_for(size_t size, Action action) {
    if (size >= sizeof(uint64_t)) return action(uint64_t{});
    if (size >= sizeof(uint32_t)) return action(uint32_t{});
    return size >= sizeof(uint16_t) ? action(uint16_t{}) : action(uint8_t{});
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
    if (text.empty()) return false;
    if (text.size() < sizeof(Block)) {
        const Block block =
            with_word_for(text.size(), [text]<typename Word>(Word) { return load_ends<Word>(text); });
        return !is_zero((*this)(block) ^ block);
    }
    for (size_t at = 0; at < text.size(); at += sizeof(Block)) {
        const Block block = load_block(text.data() + std::min(at, text.size() - sizeof(Block)));
        if (!is_zero((*this)(block) ^ block)) return true;
    }
    return false;
}

void RangeShift::write(std::string_view text, char* out) const {
    const RangeShift map = *this; // A copy, which the stores cannot be taken to change.
    if (text.empty()) return;
    if (text.size() < sizeof(Block)) {
        return with_word_for(text.size(), [&]<typename Word>(Word) {
            store_ends<Word>(out, text.size(), map(load_ends<Word>(text)));
        });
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
    note_rebuild(*text, text->size());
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

size_t find_byte_pair(std::string_view text, size_t from, BytePair pair) {
    if (from + pair.distance + sizeof(Block) > text.size()) {
        for (; from + pair.distance < text.size(); ++from) {
            if (pair.is_at(&text[from])) return from;
        }
        return std::string_view::npos;
    }
    // The last block may overlap the one before it, where there was nothing to find.
    for (const size_t last = text.size() - pair.distance - sizeof(Block);; from += sizeof(Block)) {
        from = std::min(from, last);
        const Block found = lanes_with(&text[from], pair);
        if (!is_zero(found)) return from + first_lane(found);
        if (from == last) return std::string_view::npos;
    }
}

size_t find_last_byte_pair(std::string_view text, BytePair pair) {
    size_t end = text.size() - std::min(text.size(), pair.distance);
    while (end >= sizeof(Block) && is_zero(lanes_with(&text[end - sizeof(Block)], pair))) {
        end -= sizeof(Block);
    }
    while (end-- > 0) {
        if (pair.is_at(&text[end])) break;
    }
    return end;
}

} // namespace calf
