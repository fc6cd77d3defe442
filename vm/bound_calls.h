#pragma once

#include "vm/frames.h"

// DO_UCALL and DO_ICALL, whose INIT_FCALL made no instruction and so wrote no header.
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

// Writes the header on the general path. A call in a namespace comes there when it first runs, which is when
// PHP decides between the built-in and a function that hides it.
void settle_bound_call(Frame& caller, const Instruction& op);

} // namespace calf
