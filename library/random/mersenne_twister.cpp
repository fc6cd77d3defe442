#include "library/random/mersenne_twister.h"

#include <random>

#include "library/random/draws.h"

namespace calf::randomness {

using Standard = std::mt19937;

MersenneTwister::MersenneTwister(uint32_t seed, TwisterMode twister_mode) : mode(twister_mode) {
    words[0] = seed;
    for (uint32_t at = 1; at < kSize; ++at) {
        words[at] = Standard::initialization_multiplier * (words[at - 1] ^ words[at - 1] >> 30) + at;
    }
    twist();
}

MersenneTwister MersenneTwister::from_arguments(std::optional<int64_t> seed, TwisterMode mode) {
    if (mode == kLegacyMode) deprecated("The MT_RAND_PHP variant of Mt19937 is deprecated");
    return {seed ? static_cast<uint32_t>(*seed) : secure_word<uint32_t>(), mode};
}

void MersenneTwister::twist() {
    const auto wrapped = [](size_t at) { return at < kSize ? at : at - kSize; };
    for (size_t at = 0; at < kSize; ++at) {
        const uint32_t mixed = (words[at] & 0x80000000) | (words[wrapped(at + 1)] & 0x7FFFFFFF);
        const uint32_t odd = (mode == kLegacyMode ? words[at] : mixed) & 1;
        words[at] = words[wrapped(at + Standard::shift_size)] ^ mixed >> 1 ^ odd * Standard::xor_mask;
    }
    used = 0;
}

uint32_t MersenneTwister::next() {
    if (used == kSize) twist();
    uint32_t word = words[used++];
    word ^= word >> Standard::tempering_u;
    word ^= word << Standard::tempering_s & Standard::tempering_b;
    word ^= word << Standard::tempering_t & Standard::tempering_c;
    return word ^ word >> Standard::tempering_l;
}

uint64_t MersenneTwister::next_wide() {
    const uint64_t low = next();
    return low | uint64_t{next()} << 32;
}

int64_t MersenneTwister::scaled_between(int64_t min, int64_t max) {
    const double fraction = static_cast<double>(next() >> 1) * 0x1p-31;
    const double count = static_cast<double>(max) - static_cast<double>(min) + 1;
    return offset_from(min, static_cast<uint64_t>(count * fraction));
}

} // namespace calf::randomness
