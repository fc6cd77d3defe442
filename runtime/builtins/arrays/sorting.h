#pragma once

#include "runtime/builtins/arrays/collation.h"

// The sorts behind sort(), asort(), ksort() and their kin. `variable` holds an array. When a comparison
// throws, the variable is left with the same elements in some order.
namespace calf::arrays {

enum class SortBy : uint8_t { ValueRenumbering, Value, Key };

void sort_array(Value& variable, SortBy by, Collation collation);
void sort_array(Value& variable, SortBy by, const Callable& callback);

} // namespace calf::arrays
