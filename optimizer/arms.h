#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Makes an arm that is a variable, in a returned `?:` or `match`, return that variable. Leaves dead code.
void return_arms_directly(Bytecode& code);

// Makes the arms of `?:`, `??` and `match` compute straight into their shared result. Leaves NOPs.
void coalesce_arms(Bytecode& code);

} // namespace calf
