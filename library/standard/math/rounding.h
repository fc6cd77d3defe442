#pragma once

#include <cstdint>

namespace calf {

class Value;

// By the numbers that round() takes for them. The first four are PHP_ROUND_HALF_*.
enum class Rounding : uint8_t {
    HalfAwayFromZero = 1,
    HalfTowardsZero,
    HalfEven,
    HalfOdd,
    PositiveInfinity,
    NegativeInfinity,
    TowardsZero,
    AwayFromZero,
};

// The `$mode` of round(): a RoundingMode, a number, or Undef.
Rounding rounding_argument(const Value& mode);

double round_to_places(double number, int places, Rounding mode = Rounding::HalfAwayFromZero);

} // namespace calf
