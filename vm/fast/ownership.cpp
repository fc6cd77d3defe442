// Where a fast handler lets the last count on one go.

#include "vm/fast/calls.h"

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

void call_builtin_and_drop_result(Frame& call) {
    Value result;
    call_builtin(call, result);
}

} // namespace calf::fast
