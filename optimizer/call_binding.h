#pragma once

#include "optimizer/callees.h"

namespace calf {

// The way of passing that a CHECK_FUNC_ARG no longer takes is left as dead code.
struct DecidedChecks {
    bool any = false;
    bool on_elements = false; // The dead code writes to a variable's elements, which has blurred its type.
};

// Rewrites each send whose parameter is known to be by value or by reference, so that it no longer asks the
// callee.
DecidedChecks specialise_sends(const Function& caller, Bytecode& code, const Callees& callees);

// Turns each call of a known function, or of a known method of $this, in which no send asks the callee into
// INIT_FCALL, with DO_UCALL or DO_ICALL.
void bind_calls(Bytecode& code, const Callees& callees);

} // namespace calf
