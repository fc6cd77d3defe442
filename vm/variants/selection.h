#pragma once

#include "vm/instruction.h"

namespace calf {

// Gives the instruction the first variant that fits it and its operands as they are now. One that has a
// variant already gets a later one, so a site whose types keep changing ends on a plain variant, and stays.
void select_variant(Frame& frame, const Instruction& instruction);

// The same for the first of a sequence, when it has run and a later one met types that it did not expect.
void select_next_sequence(Frame& frame, const Instruction& first);

// For a DO that has decided something. The instruction before it may now start a sequence with it.
void select_call_again(const Instruction& call);

} // namespace calf
