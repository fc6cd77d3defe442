#pragma once

#include "vm/frames.h"

// DO_UCALL and DO_ICALL, whose INIT_FCALL made no instruction and so wrote no header.
//
// A site that has something to decide stays on the general path until it has:
// - A DO_ICALL in a namespace picks its callee when it first runs, as PHP does.
// - A DO_UCALL waits for its callee to be lowered. If it is then linked, it holds the size of the callee's
//   frame in op2, its first instruction that has anything to do in the cache, and how many RECVs stand there
//   in op3.
namespace calf {

[[gnu::always_inline]] inline void begin_bound_call(Frame& call, const Frame& caller, const Function& callee,
                                                    uint32_t count, bool passes_this) {
    if (passes_this) {
        set_this(call, caller.self.as_object());
    } else {
        set_called_class(call, nullptr);
    }
    set_callee(call, callee, count, 0);
}

// Decides what is left to decide, and writes the header, on the general path.
void settle_bound_call(Frame& caller, const Instruction& op);

bool can_be_linked(const Instruction& call);
void link_call(const Instruction& call);

} // namespace calf
