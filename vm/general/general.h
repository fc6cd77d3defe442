#pragma once

#include "vm/instruction.h"

namespace calf {

// Runs any instruction, in any case that PHP has. `frame` is Core::frame, and `op` its pc. Returns the next
// instruction, of what is then Core::frame.
const Instruction* run_general(Frame& frame, const Instruction& op);

} // namespace calf
