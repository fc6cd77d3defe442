#pragma once

#include <cstdint>

#include "runtime/model/frame.h"

namespace calf {

// Whether this call, whose arguments stand in their slots, will return an array with every element of the
// array at `position`. Moving that array then frees nothing early, whatever it holds.
bool returns_every_element(const Function& callee, const Value* arguments, uint32_t count, uint32_t position);

} // namespace calf
