#include "optimizer/call_binding.h"

#include <optional>
#include <span>
#include <utility>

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
        // A DO_FCALL with no result is the constructor of the new object that is sent.
        if (previous.opcode != Opcode::DO_FCALL ||
            (previous.result != send.op1 && !previous.result.is_none()))
            break;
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

bool can_bind(const Op& init, const Callees& callees) {
    if (init.opcode == Opcode::INIT_FCALL_BY_NAME) return callees[init.result].function != nullptr;
    if (init.opcode != Opcode::INIT_METHOD_CALL || init.op1.kind != OperandKind::This) return false;
    const Callee& callee = callees[init.result];
    return callee.is_exact() && !callee.function->is_builtin() && !callee.function->modifiers.is_static;
}

// Returns what becomes the DO's op2.
Operand bind_init(Op& init, const Callee& callee) {
    const bool has_two_parts = init.opcode == Opcode::INIT_METHOD_CALL || callee.may_be_hidden;
    const Operand first_part = has_two_parts ? std::exchange(init.op1, init.op2) : Operand{};
    init.opcode = Opcode::INIT_FCALL;
    init.op2 = {};
    return first_part;
}

} // namespace

DecidedChecks specialise_sends(const Function& caller, Bytecode& code, const Callees& callees) {
    DecidedChecks decided;
    const std::span<Op> ops = code.ops;
    for (size_t index = 1; index < ops.size(); ++index) {
        Op& op = ops[index];
        if (!op.op3.is_temporary() || op.opcode == Opcode::SEND_VAL || op.opcode == Opcode::SEND_VAR)
            continue;
        const bool checks_position = op.opcode == Opcode::CHECK_FUNC_ARG && op.op2.is_none();
        if (!checks_position && !sends_by_position(op)) continue;
        const std::optional<bool> by_reference = callees[op.op3].takes_by_reference(op.extended);
        if (!by_reference) continue;
        if (checks_position) {
            const Op& fetch = ops[index + 1];
            decided.any = true;
            decided.on_elements |=
                !*by_reference && fetch.opcode == Opcode::FETCH_DIM_W && fetch.op1.is_variable();
        }
        if (*by_reference) {
            send_by_reference(op);
        } else {
            send_by_value(caller, op, ops[index - 1]);
        }
    }
    return decided;
}

// F = INIT_METHOD_CALL THIS "m";            DO_FCALL F  =>  F = INIT_FCALL "m";   DO_UCALL F THIS
// F = INIT_FCALL_BY_NAME "App\abs" "abs";   DO_FCALL F  =>  F = INIT_FCALL "abs"; DO_ICALL F "App\abs"
void bind_calls(Bytecode& code, const Callees& callees) {
    SmallVector<Op*, 64> init_of(code.temporaries.size());
    SmallVector<Op*> ends;
    for (Op& op : code.ops) {
        if (!is_part_of_call(op.opcode)) continue;
        if (can_bind(op, callees)) init_of[op.result.index] = &op;
        if (const Operand call = call_inspected_by(op); call.is_temporary()) init_of[call.index] = nullptr;
        if (op.opcode == Opcode::DO_FCALL) ends.push_back(&op);
    }
    for (Op* end : ends) {
        Op* init = init_of[end->op1.index];
        if (init == nullptr) continue;
        const Callee& callee = callees[end->op1];
        end->opcode = callee.function->is_builtin() ? Opcode::DO_ICALL : Opcode::DO_UCALL;
        end->op2 = bind_init(*init, callee);
        code.temporaries[end->op1.index].callee = callee.function;
    }
}

} // namespace calf
