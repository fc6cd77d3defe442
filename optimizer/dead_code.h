#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Deletes NOPs, the ops that cannot be reached, and the handlers and resume points that only those used.
void remove_dead_code(Bytecode& code);

// Deletes NOPs only.
void remove_nops(Bytecode& code);

} // namespace calf
