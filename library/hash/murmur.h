#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// MurmurHash3 over data that comes in pieces, which no library offers.
namespace calf::murmur {

// The constants of one word of the state.
template <typename Word>
struct Lane {
    Word before;
    int key_rotation;
    Word after;
    int rotation;
    Word addend;
};

inline constexpr std::array<Lane<uint32_t>, 1> kVariantA{{{0xcc9e2d51, 15, 0x1b873593, 13, 0xe6546b64}}};
inline constexpr std::array<Lane<uint32_t>, 4> kVariantC{{
    {0x239b961b, 15, 0xab0e9789, 19, 0x561ccd1b},
    {0xab0e9789, 16, 0x38b34ae5, 17, 0x0bcaa747},
    {0x38b34ae5, 17, 0xa1e38b93, 15, 0x96cd1c35},
    {0xa1e38b93, 18, 0x239b961b, 13, 0x32ac3b17},
}};
inline constexpr std::array<Lane<uint64_t>, 2> kVariantF{{
    {0x87c37b91114253d5, 31, 0x4cf5ad432745937f, 27, 0x52dce729},
    {0x4cf5ad432745937f, 33, 0x87c37b91114253d5, 31, 0x38495ab5},
}};

inline uint32_t avalanche(uint32_t word) {
    word = (word ^ word >> 16) * 0x85ebca6b;
    word = (word ^ word >> 13) * 0xc2b2ae35;
    return word ^ word >> 16;
}

inline uint64_t avalanche(uint64_t word) {
    word = (word ^ word >> 33) * 0xff51afd7ed558ccd;
    word = (word ^ word >> 33) * 0xc4ceb9fe1a85ec53;
    return word ^ word >> 33;
}

template <const auto& Lanes>
class Hash {
public:
    using Word = decltype(Lanes[0].addend);
    using Words = std::array<Word, Lanes.size()>;

    explicit Hash(uint32_t seed) { state_.fill(seed); }

    void update(std::string_view data) {
        while (!data.empty()) {
            const size_t filled = size_ % sizeof block_;
            const size_t count =
                data.copy(reinterpret_cast<char*>(block_.data()) + filled, sizeof block_ - filled);
            data.remove_prefix(count);
            size_ += count;
            if (filled + count == sizeof block_) absorb_block();
        }
    }

    Words finish() const {
        Words words = state_;
        for (size_t lane = 0; lane < words.size(); ++lane) {
            words[lane] ^= key(lane) ^ static_cast<Word>(size_);
        }
        share(words);
        for (Word& word : words) {
            word = avalanche(word);
        }
        share(words);
        return words;
    }

private:
    static void share(Words& words) {
        for (size_t lane = 1; lane < words.size(); ++lane) {
            words[0] += words[lane];
        }
        for (size_t lane = 1; lane < words.size(); ++lane) {
            words[lane] += words[0];
        }
    }

    Word key(size_t lane) const {
        return std::rotl(block_[lane] * Lanes[lane].before, Lanes[lane].key_rotation) * Lanes[lane].after;
    }

    void absorb_block() {
        for (size_t lane = 0; lane < state_.size(); ++lane) {
            const Word next = state_.size() > 1 ? state_[(lane + 1) % state_.size()] : 0;
            state_[lane] =
                (std::rotl(state_[lane] ^ key(lane), Lanes[lane].rotation) + next) * 5 + Lanes[lane].addend;
        }
        block_ = {};
    }

    Words state_;
    Words block_{}; // Little-endian, and zero past the data.
    uint64_t size_ = 0;
};

} // namespace calf::murmur
