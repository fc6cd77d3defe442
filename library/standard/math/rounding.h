#pragma once

namespace calf {

// The values of PHP_ROUND_HALF_*.
enum class RoundingMode : int { HalfUp = 1, HalfDown, HalfEven, HalfOdd };

// As round() in PHP 8.2, which first rounds to the 15 digits that a float is sure to hold.
double round_to_places(double number, int places, RoundingMode mode = RoundingMode::HalfUp);

} // namespace calf
