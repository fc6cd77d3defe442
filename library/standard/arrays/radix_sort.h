#pragma once

#include "library/standard/arrays/collation.h"
#include "library/standard/arrays/elements.h"

// Sorts that compare nothing, for input whose order is total and has no side effects: all ints, all numbers
// or all strings. There every stable sort gives the same result. Each returns false for other input.
namespace calf::arrays {

// Sorts ascending `positions` stably by what `subjects` holds there.
bool try_radix_sort(const Array& subjects, Positions& positions, Collation collation);
// Sorts the values themselves, if all are ints.
bool try_sort_integers(std::span<Value> values, Collation collation);

} // namespace calf::arrays
