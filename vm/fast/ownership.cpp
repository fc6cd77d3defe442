// Where a fast handler hands a value over, or lets the last count on one go.

#include "vm/fast/calls.h"
#include "vm/fast/moves.h"

namespace calf::fast {

const Instruction* destroy_and_advance(Frame* frame, const Instruction* pc, const HeapCell* cell) noexcept {
    if (cell->type == Type::String) {
        const_cast<String*>(static_cast<const String*>(cell))->free();
        return pc + 1;
    }
    Registers{frame, pc}.save();
    cell->destroy();
    return next_unless_pending(*frame);
}

void hand_over(Frame& frame, const Instruction& op) {
    const Frame& call = *call_at(&frame, op.op1);
    if (op.opcode != Opcode::DO_FCALL) {
        hand_over_arguments(frame, *op.cache.function, {call.slots(), op.extended});
        return;
    }
    const bool is_magic = (call.flags & Frame::kMagicCall) != 0;
    hand_over_arguments(frame, *call.function, {call.slots(), is_magic ? 0 : call.argument_count});
}

void call_builtin_and_drop_result(Frame& call) {
    Value result;
    call_builtin(call, result);
}

} // namespace calf::fast
