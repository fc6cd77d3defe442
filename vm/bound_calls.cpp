#include "vm/bound_calls.h"

#include <algorithm>

#include "runtime/environment/errors.h"
#include "runtime/execution/function_table.h"
#include "vm/variants.h"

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
        op.variant = static_cast<uint16_t>(op.target);
    }
}

uint16_t linked_variant_of(uint16_t unlinked) {
    const auto& variants = kVariants.entries;
    const auto is_it = [&](const Variant& variant) {
        return variant.is_linked && variant.op2 == variants[unlinked].op2 &&
               variant.moves == variants[unlinked].moves;
    };
    return static_cast<uint16_t>(std::find_if(variants.begin(), variants.end(), is_it) - variants.begin());
}

void link(Instruction& op) {
    const Function& callee = *op.cache.function;
    const uint32_t count = op.extended;
    op.variant = static_cast<uint16_t>(op.target);
    if (callee.inline_body != nullptr || count > callee.parameter_count) return;

    const uint32_t receives = std::min(count, callee.leading_receives);
    uint32_t skipped = std::min(static_cast<uint32_t>(op.op3), receives);
    // With nothing to check, the check is of the header's first value, and passes.
    op.target = 0;
    op.op3 = ~0;
    for (; skipped < receives; ++skipped) {
        const Parameter& parameter = *callee.parameter_at(skipped);
        if (parameter.type.plain_mask() == may_be::kAny) continue;
        // Only a RECV knows classes, callables and references.
        const bool is_plain =
            parameter.type.classes.empty() && parameter.type.mask == parameter.type.plain_mask();
        if (!is_plain || parameter.by_reference || op.target != 0) break;
        op.target = slot_offset(skipped);
        op.op3 = static_cast<int32_t>(parameter.type.mask);
    }
    op.op2 = static_cast<int32_t>(callee.frame_bytes);
    op.cache.entry = callee.entry + skipped;
    op.variant = linked_variant_of(op.variant);
}

} // namespace

void settle_bound_call(Frame& caller, const Instruction& op) {
    Frame& call = *call_at(&caller, op.op1);
    if (op.kind2 == OperandKind::Const) choose_namespaced_callee(call, const_cast<Instruction&>(op));
    const bool awaits_link = op.opcode == Opcode::DO_UCALL && op.variant == kGeneralVariant;
    if (awaits_link && op.cache.function->entry != nullptr) link(const_cast<Instruction&>(op));
    begin_bound_call(call, caller, op, op.kind2 == OperandKind::This);
}

} // namespace calf
