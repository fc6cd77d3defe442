#pragma once

#include "optimizer/type_inference.h"

namespace calf {

// Puts constants in place of the variables that hold them, and computes the operators and type tests whose
// outcome is then known. Returns whether a branch now tests a constant, for thread_jumps() to decide.
bool propagate_constants(Bytecode& code, Ssa& ssa, const InferredTypes& types);

// Removes the stores of constants that nothing reads, where the old value needs no release.
void remove_dead_stores(Bytecode& code, Ssa& ssa, const InferredTypes& types);

} // namespace calf
