#include "optimizer/call_binding.h"

#include <optional>
#include <vector>

#include "optimizer/operands.h"

namespace calf {
namespace {

void send_by_reference(Op& send) {
    // The other sends stay: they have an error or a notice to give.
    if (send.opcode == Opcode::CHECK_FUNC_ARG) replace_op(send, Opcode::NOP);
    if (send.opcode == Opcode::SEND_VAR_EX) send.opcode = Opcode::SEND_REF;
}

void send_by_value(const Function& caller, Op& send, Op& previous) {
    switch (send.opcode) {
    case Opcode::CHECK_FUNC_ARG:
        replace_op(send, Opcode::JMP);
        break;
    case Opcode::SEND_VAR_EX:
        send.opcode = Opcode::SEND_VAR;
        break;
    case Opcode::SEND_VAL_EX:
        // SEND_VAL cannot fail, so its operand must be there.
        if (send.op1.is_variable() || (send.op1.kind == OperandKind::This && !has_own_this(caller))) break;
        send.opcode = Opcode::SEND_VAL;
        break;
    case Opcode::SEND_VAR_NO_REF_EX:
        // T = DO_FCALL (ref); SEND_VAR_NO_REF_EX T  =>  T = DO_FCALL; SEND_VAL T
        if (previous.opcode != Opcode::DO_FCALL || previous.result != send.op1) break;
        previous.flags &= ~kByReference;
        send.opcode = Opcode::SEND_VAL;
        break;
    default:
        break;
    }
}

// The call whose callee the op must find in the frame's header, if any.
Operand call_inspected_by(const Op& op) {
    switch (op.opcode) {
    case Opcode::SEND_VAL_EX:
    case Opcode::SEND_VAR_EX:
    case Opcode::SEND_VAR_NO_REF_EX:
    case Opcode::SEND_UNPACK:
    case Opcode::CHECK_FUNC_ARG:
        return op.op3;
    case Opcode::SEND_REF:
        return op.op2.is_none() ? Operand{} : op.op3;
    case Opcode::CALLABLE_CONVERT:
        return op.op1;
    default:
        return {};
    }
}

// INIT_FCALL_BY_NAME "App\strlen" "strlen"  =>  INIT_FCALL "strlen"
void bind_init(Op& init, const Function& callee) {
    init.opcode = Opcode::INIT_FCALL;
    if (!init.op2.is_none() && callee.is_builtin()) init.op1 = init.op2;
    init.op2 = {};
}

} // namespace

void specialise_sends(const Function& caller, Bytecode& code, const Callees& callees) {
    for (size_t index = 1; index < code.ops.size(); ++index) {
        Op& op = code.ops[index];
        const bool checks_position = op.opcode == Opcode::CHECK_FUNC_ARG && op.op2.is_none();
        if (!checks_position && !sends_by_position(op)) continue;
        const std::optional<bool> by_reference = callees[op.op3].takes_by_reference(op.extended);
        if (!by_reference) continue;
        if (*by_reference) {
            send_by_reference(op);
        } else {
            send_by_value(caller, op, code.ops[index - 1]);
        }
    }
}

void bind_calls(Bytecode& code, const Callees& callees) {
    std::vector<uint8_t> is_bound(code.temporaries.size(), 0);
    for (const Op& op : code.ops) {
        if (op.opcode == Opcode::INIT_FCALL_BY_NAME && callees[op.result].function)
            is_bound[op.result.index] = 1;
        if (const Operand call = call_inspected_by(op); call.is_temporary()) is_bound[call.index] = 0;
    }
    for (Op& op : code.ops) {
        if (op.opcode == Opcode::INIT_FCALL_BY_NAME && is_bound[op.result.index] != 0) {
            bind_init(op, *callees[op.result].function);
        } else if (op.opcode == Opcode::DO_FCALL && is_bound[op.op1.index] != 0) {
            op.opcode = callees[op.op1].function->is_builtin() ? Opcode::DO_ICALL : Opcode::DO_UCALL;
        }
    }
}

} // namespace calf
