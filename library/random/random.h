#pragma once

#include <cstddef>
#include <cstdint>

namespace calf {

// A number in [min, max] from the engine's Mersenne Twister, drawn as shuffle(), array_rand() and
// str_shuffle() draw it, so that a seeded script gets PHP's sequence.
int64_t random_in_range(int64_t min, int64_t max);

// From the system. Throws Random\RandomException if that fails.
void fill_with_secure_random(void* buffer, size_t size);

// As lcg_value(): in (0, 1), and not affected by mt_srand().
double random_fraction();

} // namespace calf
