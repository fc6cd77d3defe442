#include "optimizer/copies.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "optimizer/control_flow.h"
#include "optimizer/operands.h"

namespace calf {
namespace {

// QM_ASSIGN reads through a place or a reference, so it is more than a copy after an op that may give one.
bool gives_plain_value(const Op& op) {
    const bool may_give_reference = (op.flags & kByReference) != 0 || op.opcode == Opcode::MAKE_REF ||
                                    op.opcode == Opcode::FETCH_LIST_W || op.opcode == Opcode::FE_FETCH_RW ||
                                    op.opcode == Opcode::FAST_RESUME;
    return !may_give_reference && !is_write_fetch(op.opcode);
}

// Whether the two ops from `at` copy a variable and jump to where that copy is checked and returned.
bool returns_copy_of_variable(const std::vector<Op>& ops, uint32_t at) {
    const Op& copy = ops[at];
    if (copy.opcode != Opcode::QM_ASSIGN || !copy.op1.is_variable() || ops[at + 1].opcode != Opcode::JMP)
        return false;
    const Op& check = ops[ops[at + 1].target];
    if (check.opcode != Opcode::VERIFY_RETURN_TYPE || check.op1 != copy.result || check.line != copy.line)
        return false;
    return check.handler == kNoHandler && ops[ops[at + 1].target + 1].opcode == Opcode::RETURN;
}

} // namespace

// T = QM_ASSIGN $a; JMP L; ... L: VERIFY_RETURN_TYPE T; RETURN T  =>  VERIFY_RETURN_TYPE $a; RETURN $a
void return_arms_directly(Bytecode& code) {
    std::optional<ControlFlowGraph> graph;
    for (uint32_t index = 0; index + 1 < code.ops.size(); ++index) {
        if (!returns_copy_of_variable(code.ops, index)) continue;
        if (!graph) graph.emplace(code);
        if (graph->block_at(index + 1) != kNoIndex) continue;
        const Operand variable = code.ops[index].op1;
        const uint32_t tail = code.ops[index + 1].target;
        for (const uint32_t step : {0, 1}) {
            code.ops[index + step] = code.ops[tail + step];
            code.ops[index + step].op1 = variable;
        }
    }
}

void coalesce_copies(Bytecode& code) {
    const auto is_copy = [](const Op& op) { return op.opcode == Opcode::QM_ASSIGN; };
    if (std::none_of(code.ops.begin(), code.ops.end(), is_copy)) return;
    const ControlFlowGraph graph(code);
    std::vector<uint8_t> is_plain(code.temporaries.size(), 1);
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        Op& op = code.ops[index];
        if (op.result.is_temporary() && !gives_plain_value(op)) is_plain[op.result.index] = 0;
        const bool copies_value = op.op1.is_const() || (op.op1.is_temporary() && is_plain[op.op1.index] != 0);
        if (!is_copy(op) || !copies_value) continue;

        Op& next = code.ops[index + 1];
        if (graph.block_at(index) == kNoIndex && code.ops[index - 1].result == op.op1) {
            // T1 = ADD a b; T2 = QM_ASSIGN T1  =>  T2 = ADD a b
            code.ops[index - 1].result = op.result;
            replace_op(op, Opcode::NOP);
        } else if (graph.block_at(index + 1) == kNoIndex && next.opcode == Opcode::RETURN &&
                   next.op1 == op.result) {
            // T2 = QM_ASSIGN T1; RETURN T2  =>  RETURN T1
            next.op1 = op.op1;
            replace_op(op, Opcode::NOP);
        }
    }
}

} // namespace calf
