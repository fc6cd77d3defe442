#pragma once

#include "optimizer/type_inference.h"

namespace calf {

// Sets kMove on each send of a local that may be an unshared array or string, and is never read afterwards.
void mark_moves(const Function& function, Bytecode& code, const Ssa& ssa, const InferredTypes& types);

} // namespace calf
