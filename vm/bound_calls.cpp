#include "vm/bound_calls.h"

#include <algorithm>
#include <utility>

#include "runtime/binding/function_table.h"
#include "runtime/errors/errors.h"
#include "vm/code.h"
#include "vm/variants/selection.h"

namespace calf {
namespace {

// Sends again, by reference, the variable that was sent at this position. False if that was no variable.
bool bind_sent_variable(Frame& caller, uint32_t position, Value& argument) {
    const Code& code = Code::of(caller);
    const Operand call = caller.current_op().op1;
    for (uint32_t index = code.op_index(caller.pc); index-- > 0;) {
        const Op send = code.bytecode.packed_ops[index];
        if (!sends_by_position(send) || send.op3 != call || send.extended != position) continue;
        if (send.opcode != Opcode::SEND_VAR || !send.op1.is_variable()) break;
        Value& variable = caller.slots()[send.op1.index];
        if (variable.is_undef()) variable = std::move(argument); // It was moved.
        argument = variable.make_reference();
        return true;
    }
    return false;
}

// Only code that was discarded while it ran meets a function that hides its built-in. It has sent the
// arguments as the built-in takes them.
void adapt_arguments(Frame& caller, Frame& call, const Function& callee, uint32_t count) {
    for (uint32_t position = 0; position < count; ++position) {
        Value& argument = call.slots()[position];
        if (!callee.takes_by_reference(position)) {
            argument = argument.deref();
        } else if (!argument.is_reference() && !bind_sent_variable(caller, position, argument)) {
            call.flags = 0;
            discard_call(call, count);
            throw_error(
                "{}(): Argument #{} could not be passed by reference, since the function was declared while "
                "its caller was running",
                callee.display_name(), position + 1);
        }
    }
}

// A site that is specialised for the built-in stays on the general path if that is hidden.
void choose_namespaced_callee(Instruction& op) {
    op.kind2 = OperandKind::None;
    if (const Function* hiding = runtime().functions->find(op.constant(op.op2).as_string()))
        op.cache.function = hiding;
    select_call_again(op);
}

} // namespace

void settle_bound_call(Frame& caller, const Instruction& op) {
    Frame& call = *call_at(&caller, op.op1);
    if (op.kind2 == OperandKind::Const) choose_namespaced_callee(const_cast<Instruction&>(op));
    if (op.opcode == Opcode::DO_ICALL && !op.cache.function->is_builtin())
        adapt_arguments(caller, call, *op.cache.function, op.extended);
    begin_bound_call(call, caller, *op.cache.function, op.extended, op.kind2 == OperandKind::This);
}

bool can_be_linked(const Instruction& call) {
    const Function& callee = *call.cache.function;
    return callee.entry != nullptr && call.extended <= callee.parameter_count;
}

void link_call(const Instruction& call) {
    const Function& callee = *call.cache.function;
    const uint32_t receives = std::min(call.extended, callee.leading_receives);
    const uint32_t skipped =
        std::min(std::max(static_cast<uint32_t>(call.op3), callee.unchecked_parameters), receives);
    call.cache.link = {skipped * static_cast<uint32_t>(sizeof(Instruction)), receives - skipped};
}

} // namespace calf
