#include "optimizer/moves.h"

#include <utility>
#include <vector>

namespace calf {
namespace {

// A branch overwrites on one edge only, so the old value goes on along the other.
bool needs_old_value(const Op& op, Use use) {
    return use != Use::Overwrite || info(op.opcode).flow != Flow::Next;
}

// For each definition, whether an op reads it, directly or through phis. The others have no value to speak
// of.
std::vector<uint8_t> find_read_definitions(const Bytecode& code, const Ssa& ssa) {
    std::vector<uint8_t> is_read(ssa.definition_count(), 0);
    std::vector<uint32_t> pending;
    const auto note_read = [&](uint32_t definition) {
        if (std::exchange(is_read[definition], 1) == 0) pending.push_back(definition);
    };
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        const Op& op = code.ops[index];
        const std::array<OperandUse, 3> operands = operands_of(op);
        for (size_t at = 0; at < operands.size(); ++at) {
            const auto& [operand, use] = operands[at];
            if (operand.is_variable() && needs_old_value(op, use)) note_read(ssa.used_by(index, at));
        }
    }
    while (!pending.empty()) {
        const uint32_t definition = pending.back();
        pending.pop_back();
        for (const uint32_t source : ssa.sources(definition)) {
            note_read(source);
        }
    }
    return is_read;
}

} // namespace

bool is_move_candidate(const Function& function, const Op& op) {
    return info(op.opcode).operands[0] == Use::Send && op.op1.is_variable() &&
           op.op1.index >= function.declaration.parameters.size();
}

void mark_moves(const Function& function, Bytecode& code, const Ssa& ssa, const InferredTypes& types) {
    const std::vector<uint8_t> is_read = find_read_definitions(code, ssa);
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        Op& op = code.ops[index];
        if (!is_move_candidate(function, op) || is_read[ssa.defined_by(index, 0)] != 0) continue;
        if ((types.of_operand(index, 0) & (may_be::kArray | may_be::kString)) != 0) op.flags |= kMove;
    }
}

} // namespace calf
