#pragma once

#include "optimizer/callees.h"

namespace calf {

// Flags the moves that the VM has to decide, since they depend on the value or on the code that is loaded by
// then: from parameters, globals, properties and elements, and into operators and other variables.
// It needs no SSA, so it serves top-level code too.
void mark_last_uses(const Function& function, Bytecode& code, const Callees& callees);

} // namespace calf
