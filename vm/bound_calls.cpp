#include "vm/bound_calls.h"

#include <algorithm>

#include "runtime/binding/function_table.h"
#include "runtime/errors/errors.h"
#include "vm/dispatch/dispatch.h"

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
        // The site is specialised for the built-in, so it stays on the general path.
        op.cache.function = hiding;
    } else {
        set_variant(op, kUnselectedVariant);
    }
}

} // namespace

void settle_bound_call(Frame& caller, const Instruction& op) {
    Frame& call = *call_at(&caller, op.op1);
    if (op.kind2 == OperandKind::Const) choose_namespaced_callee(call, const_cast<Instruction&>(op));
    const bool has_waited = op.opcode == Opcode::DO_UCALL && op.variant == kGeneralVariant;
    if (has_waited && op.cache.function->entry != nullptr) set_variant(op, kUnselectedVariant);
    begin_bound_call(call, caller, *op.cache.function, op.extended, op.kind2 == OperandKind::This);
}

bool can_be_linked(const Instruction& call) {
    const Function& callee = *call.cache.function;
    return callee.inline_body == nullptr && call.extended <= callee.parameter_count;
}

void link_call(const Instruction& call) {
    auto& op = const_cast<Instruction&>(call);
    const Function& callee = *op.cache.function;
    const uint32_t receives = std::min(op.extended, callee.leading_receives);
    const uint32_t skipped =
        std::min(std::max(static_cast<uint32_t>(op.op3), callee.unchecked_parameters), receives);
    op.op2 = static_cast<int32_t>(callee.frame_bytes);
    op.op3 = static_cast<int32_t>(receives - skipped);
    op.cache.entry = callee.entry + skipped;
}

} // namespace calf
