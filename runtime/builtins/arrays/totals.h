#pragma once

#include <cstdint>

#include "runtime/values/array.h"

namespace calf::arrays {

enum CountMode : int64_t { kCountNormal = 0, kCountRecursive = 1 };

// The elements of the array and of all arrays in it, with PHP's warning for a cycle.
int64_t count_recursively(const Array& array);

} // namespace calf::arrays
