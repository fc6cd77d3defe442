#pragma once

#include "vm/arguments.h"
#include "vm/fast/variables.h"

// Arguments that go straight to their slots.
namespace calf::fast {

// For a name, the general handler caches a callee that has it, and that takes only values.
template <Form F>
CALF_HANDLER bool takes_value(const Registers& r) {
    const Frame& call = *call_at(r.frame, r.pc->op3);
    if constexpr (F.op2 == Shape::Const) return call.function == r.pc->cache.function;
    return call.function->reference_mask == 0 || !wants_reference(call, r.pc->extended);
}

template <Form F>
CALF_HANDLER bool check_argument_mode(Registers& r) {
    if constexpr (F.op2 == Shape::Const)
        return call_at(r.frame, r.pc->op3)->function->reference_mask == 0 && r.jump();
    return takes_value<F>(r) ? r.jump() : r.advance();
}

template <Form F>
CALF_HANDLER bool send_value(Registers& r) {
    if (F.opcode != Opcode::SEND_VAL && !takes_value<F>(r)) return false;
    if constexpr (F.fusion == Fusion::Carry)
        return is_transferable(op1<F>(r)) && produce_copy<F>(r, op1<F>(r).get());
    return copy<F>(r);
}

CALF_HANDLER bool send_reference(Registers& r) {
    const Value* reference = reference_at(r, r.pc->op1, r.pc->kind1);
    if (reference == nullptr) return false;
    copy_to(r.result(), *reference);
    return r.advance();
}

// A move must not let anything die sooner than it would in PHP, where the variable keeps its old value.
CALF_HANDLER bool moves_unseen(const Value& value) {
    return value.is_string() || (value.is_array() && !value.peek_array().may_hold_identity());
}

// SEND_VAR and SEND_VAR_EX. With kMove nothing reads the variable again, so its count goes to the callee,
// which then finds the value unshared and changes it in place.
template <Form F>
CALF_HANDLER bool send_variable(Registers& r) {
    Value& variable = r.slot(r.pc->op1);
    if (F.opcode == Opcode::SEND_VAR_EX && !takes_value<F>(r))
        return F.op2 == Shape::None && send_reference(r);
    if (variable.is_undef()) return false;
    // A call that takes a carried argument only looks at it.
    if (!F.moves || F.fusion == Fusion::Carry || !moves_unseen(variable))
        return produce_copy<F>(r, variable.deref());
    r.result().set_bits(variable);
    variable.set_type(Type::Undef);
    return r.advance();
}

template <Form F>
CALF_HANDLER bool send_call_result(Registers& r) {
    const Value& value = r.slot(r.pc->op1);
    if (value.is_reference() || !takes_value<F>(r)) return false;
    r.result().set_bits(value);
    return r.advance();
}

// A list that is unpacked last goes straight to the slots. The DO_FCALL finds their number in the call.
bool unpack_into_slots(Frame* frame, const Instruction& op);

} // namespace calf::fast
