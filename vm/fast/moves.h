#pragma once

#include "runtime/moves/hand_over.h"
#include "runtime/moves/overwrites.h"
#include "vm/fast/variables.h"

// The moves that are decided as they run. Only the test of whether there is anything to move is inline.
namespace calf::fast {

// For a DO with kMove. Doing it twice is harmless.
void hand_over(Frame& frame, const Instruction& op);

template <Form F>
CALF_HANDLER void hand_over_if_shared(Registers& r) {
    const Frame& call = *call_at(r.frame, r.pc->op1);
    bool has_candidate = F.opcode == Opcode::DO_FCALL && (call.flags & Frame::kHasExtras) != 0;
    for (const Value& argument : std::span(call.slots(), count_of<F>(r))) {
        has_candidate |= is_worth_handing_over(argument);
    }
    if (!has_candidate) return;
    r.save();
    hand_over(*r.frame, *r.pc);
}

// `$b = $a`, where nothing reads $a again.
template <Form F>
CALF_HANDLER bool assign_moving(Registers& r) {
    const Value& source = r.slot(r.pc->op2);
    Value* place = place1<F>(r);
    // Freeing the old value must not run code in between.
    const bool frees_quietly =
        place != nullptr && (dies_quietly(*place) || !may_hold_identity(place->as_cell()));
    if (!is_worth_moving(source) || source.as_cell().is_shared() || !frees_quietly || r.pc->has_result()) {
        return assign<F>(r);
    }
    r.save();
    *place = source;
    give_up_dead_variable(*r.frame, static_cast<uint32_t>(&source - r.frame->slots()));
    return r.advance();
}

} // namespace calf::fast
