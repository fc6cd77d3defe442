#pragma once

#include "vm/arguments.h"
#include "vm/fast/variables.h"

// Arguments that go straight to their slots.
namespace calf::fast {

CALF_HANDLER bool callee_wants_reference(const Registers& r) {
    const Frame& call = *call_at(r.frame, r.pc->op3);
    return call.function->reference_mask != 0 && wants_reference(call, r.pc->extended);
}

template <Form F>
CALF_HANDLER bool send_value(Registers& r) {
    if (F.opcode != Opcode::SEND_VAL && callee_wants_reference(r)) return false;
    return copy<F>(r);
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
    if (variable.is_undef() || (F.opcode == Opcode::SEND_VAR_EX && callee_wants_reference(r))) return false;
    if (F.moves && moves_unseen(variable)) {
        r.result().set_bits(variable);
        variable.set_type(Type::Undef);
    } else {
        copy_to(r.result(), variable.deref());
    }
    return r.advance();
}

CALF_HANDLER bool send_reference(Registers& r) {
    const Value* reference = reference_at(r, r.pc->op1, r.pc->kind1);
    if (reference == nullptr) return false;
    copy_to(r.result(), *reference);
    return r.advance();
}

CALF_HANDLER bool send_call_result(Registers& r) {
    const Value& value = r.slot(r.pc->op1);
    if (value.is_reference() || callee_wants_reference(r)) return false;
    r.result().set_bits(value);
    return r.advance();
}

} // namespace calf::fast
