#pragma once

#include "vm/frames.h"

// DO_UCALL and DO_ICALL, whose INIT_FCALL made no instruction and so wrote no header.
//
// - A DO_ICALL in a namespace stays on the general path until it first runs. It then picks its callee, as PHP
//   does.
// - A DO_UCALL that has proved hot is linked: it then knows how many of its callee's RECVs to skip.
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
