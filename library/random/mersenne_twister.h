#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace calf::randomness {

// The legacy twister is that of PHP before 7.1, which takes one bit from the wrong word.
enum TwisterMode : int64_t { kStandardMode = 0, kLegacyMode = 1 };

// std::mt19937 has no legacy mode, and hides the state that scripts serialize.
struct MersenneTwister {
    static constexpr uint32_t kSize = 624;

    MersenneTwister(uint32_t seed, TwisterMode twister_mode);
    // As mt_srand() takes them.
    static MersenneTwister from_arguments(std::optional<int64_t> seed, TwisterMode mode);

    uint32_t next();
    uint64_t next_wide();
    // The biased way of the legacy mode.
    int64_t scaled_between(int64_t min, int64_t max);

    std::array<uint32_t, kSize> words;
    uint32_t used = 0;
    TwisterMode mode;

private:
    void twist();
};

} // namespace calf::randomness
