#pragma once

#include "vm/instruction.h"

// Leaving inlined code for a real call of its function: see InlinedCall. Each of these three gives the callee
// its frame, which becomes Core::frame.
namespace calf {

// For an instruction that has declined. Returns the one in the callee's own code that it was copied from.
const Instruction* resume_as_call(Frame& frame, const Instruction& op);
// For one that is done but for a destructor. That frame's pc is the same original.
Frame& resume_as_call_after(Frame& frame, const Instruction& op) noexcept;
// For a LEAVE_INLINE that has given its result, and has come to a value whose death may run a destructor.
const Instruction* finish_as_call(Frame& frame, const Instruction& op) noexcept;

// The function that an instruction of this frame was compiled in.
const Function& function_of(const Frame& frame, const Instruction& op);
// No general handler ever fills the cache of an inlined instruction, so it takes its original's.
void inherit_cache(const Frame& frame, const Instruction& op);

} // namespace calf
