#pragma once

#include "vm/instruction.h"

namespace calf {

// CHECK_TYPE. A value that the optimizer's inference does not allow is a fault in calf, so this aborts.
const Instruction* check_inferred_type(Frame& frame, const Instruction& op);

} // namespace calf
