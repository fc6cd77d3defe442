#include "optimizer/copies.h"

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

} // namespace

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
