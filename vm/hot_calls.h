#pragma once

#include "vm/arguments.h"

// A DO counts its first calls. When it has made many, of one function that is small, its caller gets new code
// in which that is inlined, and so are its other calls that are nearly as hot.
namespace calf {

[[gnu::always_inline]] inline void note_callee(const Instruction& op, const Function& callee) {
    if (op.cache.function == &callee) return;
    op.is_polymorphic |= op.cache.function != nullptr || !is_permanent(callee);
    op.cache.function = &callee;
}

// Whether it has made a good part of the calls that make it hot.
bool is_warm(const Instruction& op);

// For a DO that is about to make the last of those. If the frame is to go on in new code, returns the same DO
// there.
const Instruction* note_hot_call(Frame& frame, const Instruction& op, const Frame& call);

} // namespace calf
