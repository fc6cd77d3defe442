#pragma once

#include <cstdint>
#include <limits>

#include "library/random/random.h"
#include "runtime/errors/errors.h"

// Unbiased numbers from random words, drawn as PHP draws them.
namespace calf::randomness {

template <typename Word>
Word secure_word() {
    Word word{};
    fill_with_secure_random(&word, sizeof word);
    return word;
}

// Counts the draws in a row that were thrown away, and gives up on an engine that yields nothing else.
class Rejections {
public:
    void add() {
        if (++count_ <= kMost) return;
        throw_new("Random\\BrokenRandomEngineError",
                  fmt::format("Failed to generate an acceptable random number in {} attempts", int{kMost}));
    }
    void reset() { count_ = 0; }

private:
    static constexpr int kMost = 50;

    int count_ = 0;
};

// A number in [0, span]: the draws past the last whole multiple are thrown away.
template <typename Word, typename Draw>
Word draw_up_to(Word span, Draw draw) {
    constexpr Word kMax = std::numeric_limits<Word>::max();
    Word word = draw();
    if ((span & (span + 1)) == 0) return word & span;
    const Word count = span + 1;
    for (Rejections rejections; word > kMax - count && word >= kMax - kMax % count; word = draw()) {
        rejections.add();
    }
    return word % count;
}

inline uint64_t span_of(int64_t min, int64_t max) {
    return static_cast<uint64_t>(max) - static_cast<uint64_t>(min);
}

inline int64_t offset_from(int64_t min, uint64_t offset) {
    return static_cast<int64_t>(static_cast<uint64_t>(min) + offset);
}

} // namespace calf::randomness
