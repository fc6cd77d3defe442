#include "optimizer/moves.h"

#include <vector>

namespace calf {

bool is_move_candidate(const Function& function, const Op& op) {
    return info(op.opcode).operands[0] == Use::Send && op.op1.is_variable() &&
           op.op1.index >= function.declaration.parameters.size();
}

void mark_moves(const Function& function, Bytecode& code, const Ssa& ssa, const InferredTypes& types) {
    const std::vector<uint8_t> is_read = ssa.find_read_definitions(code);
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        Op& op = code.ops[index];
        if (!is_move_candidate(function, op) || is_read[ssa.defined_by(index, 0)] != 0) continue;
        if ((types.of_operand(index, 0) & may_be::kUnshared) != 0) op.flags |= kMove;
    }
}

} // namespace calf
