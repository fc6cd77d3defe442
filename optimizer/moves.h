#pragma once

#include "optimizer/type_inference.h"

namespace calf {

// Whether the op sends a variable that could be moved, were it dead. A parameter cannot: traces show it.
bool is_move_candidate(const Function& function, const Op& op);

// Sets kMove on each candidate whose variable may be an unshared array or string, and is never read
// afterwards.
void mark_moves(const Function& function, Bytecode& code, const Ssa& ssa, const InferredTypes& types);

} // namespace calf
