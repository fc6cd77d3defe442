#include "optimizer/copies.h"

#include <optional>
#include <vector>

#include "optimizer/control_flow.h"
#include "optimizer/operands.h"

namespace calf {
namespace {

// QM_ASSIGN reads through a place or a reference, so it is more than a copy after an op that may give one.
bool gives_plain_value(const Op& op) {
    const bool may_give_reference = (op.flags & kByReference) != 0 || op.opcode == Opcode::MAKE_REF ||
                                    op.opcode == Opcode::FETCH_LIST_W || op.opcode == Opcode::FAST_RESUME;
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

// T1 = ADD a b; T2 = QM_ASSIGN T1  =>  T2 = ADD a b
void coalesce_copies(Bytecode& code) {
    const ControlFlowGraph graph(code);
    for (uint32_t block = 0; block < graph.size(); ++block) {
        for (uint32_t index = graph[block].start + 1; index < graph[block].end; ++index) {
            Op& copy = code.ops[index];
            Op& producer = code.ops[index - 1];
            if (copy.opcode != Opcode::QM_ASSIGN || !copy.op1.is_temporary()) continue;
            if (producer.result != copy.op1 || !gives_plain_value(producer)) continue;
            producer.result = copy.result;
            replace_op(copy, Opcode::NOP);
        }
    }
}

} // namespace calf
