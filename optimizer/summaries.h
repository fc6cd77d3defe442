#pragma once

#include "optimizer/type_inference.h"

// What callers may know of a function's body. Summaries rely only on declarations, which never change.
namespace calf {

// The type of what a function with no declared return type gives. It is known once the function has been
// optimized; a small one is analysed on the spot.
ValueType inferred_result_of(const Function& function);

} // namespace calf
