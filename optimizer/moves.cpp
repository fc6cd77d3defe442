#include "optimizer/moves.h"

#include <span>

namespace calf {
namespace {

// A parameter never moves, since traces show it.
bool is_move_candidate(const Function& function, const Op& op) {
    return info(op.opcode).operands[0] == Use::Send && op.op1.is_variable() &&
           op.op1.index >= function.declaration.parameters.size();
}

} // namespace

void mark_moves(const Function& function, Bytecode& code, const Ssa& ssa, const InferredTypes& types) {
    const std::span<Op> ops = code.ops;
    Flags is_read;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        if (!is_move_candidate(function, ops[index])) continue;
        if ((types.of_operand(index, 0) & may_be::kUnshared) == 0) continue;
        if (is_read.empty()) is_read = ssa.find_read_definitions(code);
        if (!is_read[ssa.defined_by(index, 0)]) ops[index].flags |= kMove;
    }
}

} // namespace calf
