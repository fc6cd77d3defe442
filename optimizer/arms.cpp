#include "optimizer/arms.h"

#include <algorithm>
#include <span>

#include "optimizer/control_flow.h"
#include "optimizer/operands.h"

namespace calf {
namespace {

// QM_ASSIGN reads through a place or a reference, so it is more than a copy after an op that may give one.
bool gives_plain_value(const Op& op) {
    return (op.flags & kByReference) == 0 && !has_trait(op.opcode, trait::GivesReference | trait::GivesPlace);
}

// Whether the two ops from `at` copy a variable and jump to where that copy is checked and returned.
bool returns_copy_of_variable(std::span<const Op> ops, uint32_t at) {
    const Op& copy = ops[at];
    if (copy.opcode != Opcode::QM_ASSIGN || !copy.op1.is_variable() || ops[at + 1].opcode != Opcode::JMP)
        return false;
    const Op& check = ops[ops[at + 1].target];
    if (check.opcode != Opcode::VERIFY_RETURN_TYPE || check.op1 != copy.result || check.line != copy.line)
        return false;
    return check.handler == kNoHandler && ops[ops[at + 1].target + 1].opcode == Opcode::RETURN;
}

// Reading a variable may warn, with the line and under the handler of the op that does it.
bool can_return_source(const Op& copy, const Op& next) {
    if (next.opcode != Opcode::RETURN || next.op1 != copy.result) return false;
    if (!copy.op1.is_variable()) return copy.op1.kind != OperandKind::This;
    return copy.line == next.line && copy.handler == kNoHandler;
}

} // namespace

// T = QM_ASSIGN $a; JMP L; ... L: VERIFY_RETURN_TYPE T; RETURN T  =>  VERIFY_RETURN_TYPE $a; RETURN $a
void return_arms_directly(Bytecode& code) {
    const std::span<Op> ops = code.ops;
    Flags starts_block;
    for (uint32_t index = 0; index + 1 < ops.size(); ++index) {
        if (!returns_copy_of_variable(ops, index)) continue;
        if (starts_block.empty()) starts_block = find_block_starts(code);
        if (starts_block[index + 1]) continue;
        const Operand variable = ops[index].op1;
        const uint32_t tail = ops[index + 1].target;
        for (const uint32_t step : {0, 1}) {
            ops[index + step] = ops[tail + step];
            ops[index + step].op1 = variable;
        }
    }
}

void coalesce_arms(Bytecode& code) {
    const std::span<Op> ops = code.ops;
    const auto is_copy = [](const Op& op) { return op.opcode == Opcode::QM_ASSIGN; };
    if (std::none_of(ops.begin(), ops.end(), is_copy)) return;
    const Flags starts_block = find_block_starts(code);
    Flags is_plain(code.temporaries.size(), true);
    for (uint32_t index = 0; index < ops.size(); ++index) {
        Op& op = ops[index];
        if (op.result.is_temporary() && !gives_plain_value(op)) is_plain[op.result.index] = false;
        if (!is_copy(op) || (op.op1.is_temporary() && !is_plain[op.op1.index])) continue;

        Op& next = ops[index + 1];
        if (op.op1.is_temporary() && !starts_block[index] && ops[index - 1].result == op.op1) {
            // T1 = ADD a b; T2 = QM_ASSIGN T1  =>  T2 = ADD a b
            ops[index - 1].result = op.result;
            replace_op(op, Opcode::NOP);
        } else if (!starts_block[index + 1] && can_return_source(op, next)) {
            // T2 = QM_ASSIGN T1; RETURN T2  =>  RETURN T1
            next.op1 = op.op1;
            replace_op(op, Opcode::NOP);
        }
    }
}

} // namespace calf
