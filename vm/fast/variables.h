#pragma once

#include "runtime/calls/closure.h"
#include "vm/fast/registers.h"
#include "vm/site_caches.h"

// Copies, casts and strings.
namespace calf::fast {

template <Variant V>
CALF_HANDLER bool assign(Registers& r) {
    Value* place = place1<V>(r);
    return place != nullptr && is_transferable(op2<V>(r)) && overwrite_and_advance(r, *place, op2<V>(r));
}

template <Variant V>
CALF_HANDLER bool copy(Registers& r) {
    if (!is_transferable(op1<V>(r))) return false;
    transfer(r.result(), op1<V>(r));
    return r.advance();
}

template <Variant V>
CALF_HANDLER bool free_temporary(Registers& r) {
    const Value& value = op1<V>(r).value;
    return value.is_counted() ? release_and_advance(r, &value.as_cell()) : r.advance();
}

// STRLEN and COUNT.
template <Variant V>
CALF_HANDLER bool measure(Registers& r) {
    const auto operand = op1<V>(r);
    const Value& value = operand.get();
    if (V.opcode == Opcode::STRLEN ? !value.is_string() : !value.is_array() || !operand.drops_quietly())
        return false;
    const int64_t size = V.opcode == Opcode::STRLEN ? value.as_string().size() : value.as_array().size();
    operand.drop();
    return produce<V>(r, size);
}

// Each takes strings and ints, and declines the rest.
bool concatenate(Frame* frame, const Instruction& op);
bool start_rope(Frame* frame, const Instruction& op);
bool cast_scalar(Frame* frame, const Instruction& op);

CALF_HANDLER bool bind_captured(Registers& r) {
    Value& variable = r.slot(r.pc->op1);
    if (!variable.is_undef() || (r.frame->flags & Frame::kHasClosure) == 0) return false;
    copy_to(variable, r.frame->closure->native<Closure>().variables[r.pc->extended]);
    return r.advance();
}

// Whether the cache of an op whose op1 is a class applies. Only `static` can change from call to call.
CALF_HANDLER bool has_cached_class(const Registers& r) {
    if (r.pc->kind1 != OperandKind::Static) return r.pc->cache.cls != nullptr;
    const Class* called = r.frame->called_class();
    return called != nullptr && is_cached(*r.pc, *called);
}

// FETCH_CONSTANT and FETCH_CLASS_CONSTANT.
CALF_HANDLER bool fetch_constant(Registers& r) {
    if (r.pc->kind1 == OperandKind::Static ? !has_cached_class(r) : r.pc->cache.constant == nullptr)
        return false;
    copy_to(r.result(), *r.pc->cache.constant);
    return r.advance();
}

} // namespace calf::fast
