#pragma once

#include "runtime/model/function.h"

namespace calf {

// Replaces the fetch of each global or class constant whose value is settled by now with that value. Leaves
// NOPs.
void inline_known_constants(const Function& function, Bytecode& code);

} // namespace calf
