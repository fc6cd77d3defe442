#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Makes the arms of `?:`, `??` and `match` compute straight into their shared result. Leaves NOPs.
void coalesce_copies(Bytecode& code);

} // namespace calf
