#include "vm/bound_calls.h"

#include "runtime/environment/errors.h"
#include "runtime/execution/function_table.h"

namespace calf {
namespace {

bool takes_arguments_alike(const Function& one, const Function& other, uint32_t count) {
    for (uint32_t position = 0; position < count; ++position) {
        if (one.takes_by_reference(position) != other.takes_by_reference(position)) return false;
    }
    return true;
}

void choose_namespaced_callee(Frame& call, Instruction& op) {
    const Function* hiding = runtime().functions->find(op.constant(op.op2).as_string());
    if (hiding != nullptr && !takes_arguments_alike(*hiding, *op.cache.function, op.extended)) {
        call.flags = 0;
        discard_call(call, op.extended);
        throw_error(
            "{}() must be declared before its caller first runs, since it differs from {}() in taking "
            "arguments by reference",
            hiding->display_name(), op.cache.function->display_name());
    }
    op.kind2 = OperandKind::None;
    if (hiding != nullptr) {
        op.cache.function =
            hiding; // The site is specialised for the built-in, so it stays on the general path.
    } else {
        op.variant = static_cast<uint16_t>(op.target);
    }
}

} // namespace

void settle_bound_call(Frame& caller, const Instruction& op) {
    Frame& call = *call_at(&caller, op.op1);
    if (op.kind2 == OperandKind::Const) choose_namespaced_callee(call, const_cast<Instruction&>(op));
    begin_bound_call(call, caller, op, op.kind2 == OperandKind::This);
}

} // namespace calf
