// Where a fast handler lets the last count on one go.

#include "vm/fast/calls.h"
#include "vm/inlined_calls.h"

namespace calf::fast {

const Instruction* destroy_and_advance(Frame* frame, const Instruction* pc, const HeapCell* cell) noexcept {
    Registers{frame, pc}.save();
    if (cell->type == Type::String) {
        const_cast<String*>(static_cast<const String*>(cell))->free();
        return pc + 1;
    }
    if (pc->is_inlined && may_hold_identity(*cell)) frame = &resume_as_call_after(*frame, *pc);
    cell->destroy();
    return next_unless_pending(*frame);
}

void call_builtin_and_drop_result(Frame& call) {
    Value result;
    call_builtin(call, result);
}

} // namespace calf::fast
