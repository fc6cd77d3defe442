#pragma once

#include <cstdint>

namespace calf {

// A number in [min, max] from the engine's Mersenne Twister, drawn as shuffle(), array_rand() and
// str_shuffle() draw it, so that a seeded script gets PHP's sequence.
int64_t random_in_range(int64_t min, int64_t max);

// As lcg_value(): in (0, 1), and not affected by mt_srand().
double random_fraction();

} // namespace calf
