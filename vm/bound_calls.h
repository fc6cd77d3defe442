#pragma once

#include "vm/frames.h"

// DO_UCALL and DO_ICALL, whose INIT_FCALL made no instruction and so wrote no header.
//
// A site that has something to decide starts on the general path, with its fast variant in `target`:
// - A DO_ICALL in a namespace picks its callee when it first runs, as PHP does.
// - A DO_UCALL is linked once its callee has been lowered. It then holds where to enter, in the cache; the
//   size of the callee's frame, in op2; and a check that stands in for one RECV: the argument's offset in
//   `target`, and the types that pass in op3.
namespace calf {

[[gnu::always_inline]] inline void begin_bound_call(Frame& call, const Frame& caller, const Instruction& op,
                                                    bool passes_this) {
    if (passes_this) {
        set_this(call, caller.self.as_object());
    } else {
        set_called_class(call, nullptr);
    }
    set_callee(call, *op.cache.function, op.extended, 0);
}

// Decides what is left to decide, and writes the header, on the general path.
void settle_bound_call(Frame& caller, const Instruction& op);

} // namespace calf
