#pragma once

#include "runtime/calls/closure.h"
#include "vm/fast/registers.h"
#include "vm/frames.h"
#include "vm/site_caches.h"

// Variables and constants: copying, binding, measuring and joining them.
namespace calf::fast {

template <Form F>
CALF_HANDLER bool assign(Registers& r) {
    Value* place = place1<F>(r);
    return place != nullptr && is_transferable(op2<F>(r)) && overwrite_and_advance<F>(r, *place, op2<F>(r));
}

// Makes a variable, or the place that a write fetch found, a reference. Null for any other operand.
CALF_HANDLER const Value* reference_at(Registers& r, int32_t offset, OperandKind kind) {
    Value* place = &r.slot(offset);
    if (kind != OperandKind::Variable) {
        if (kind != OperandKind::Temporary || !place->is_indirect()) return nullptr;
        place = place->as_indirect();
    }
    if (!place->is_binding()) {
        r.save();
        place->make_reference();
    }
    return place;
}

// `$variable = &$place`
template <Form F>
CALF_HANDLER bool assign_reference(Registers& r) {
    const Value* source = r.pc->has(kFromCall) ? nullptr : reference_at(r, r.pc->op2, r.pc->kind2);
    // As a constant, it is copied whole, and not looked through.
    return source != nullptr && overwrite_and_advance<F>(r, r.slot(r.pc->op1), Input<Shape::Const>{*source});
}

template <Form F>
CALF_HANDLER bool copy(Registers& r) {
    if (!is_transferable(op1<F>(r))) return false;
    transfer(r.result(), op1<F>(r));
    return r.advance();
}

template <Form F>
CALF_HANDLER bool free_temporary(Registers& r) {
    const Value& value = op1<F>(r).value;
    return value.is_counted() ? release_and_advance(r, &value.as_cell()) : r.advance();
}

// STRLEN and COUNT.
template <Form F>
CALF_HANDLER bool measure(Registers& r) {
    const auto operand = op1<F>(r);
    const Value& value = operand.get();
    if (F.opcode == Opcode::STRLEN ? !value.is_string() : !value.is_array() || !operand.drops_quietly())
        return false;
    const int64_t size = F.opcode == Opcode::STRLEN ? value.as_string().size() : value.peek_array().size();
    operand.drop();
    return produce<F>(r, size);
}

// Each takes strings and ints, and declines the rest.
bool concatenate(Frame* frame, const Instruction& op);
bool start_rope(Frame* frame, const Instruction& op);
bool cast_scalar(Frame* frame, const Instruction& op);
bool echo_text(Frame* frame, const Instruction& op);

template <Form F>
CALF_HANDLER bool concatenate_strings(Registers& r) {
    const auto left = op1<F>(r);
    const auto right = op2<F>(r);
    String& head = left.value.template as<String>();
    if (left.is_owned() && head.append_in_place(right.value.as_string())) {
        right.drop_scalar();
        r.result().set_bits(head);
        return r.advance();
    }
    r.save();
    if (head.size() + right.value.as_string().size() >= r.engine.deferral.shortest_string)
        return concatenate(r.frame, *r.pc) && r.advance();
    StringRef joined = String::concat(head, right.value.as_string());
    left.drop_scalar();
    right.drop_scalar();
    r.result().initialize(std::move(joined));
    return r.advance();
}

CALF_HANDLER bool bind_captured(Registers& r) {
    Value& variable = r.slot(r.pc->op1);
    if (!variable.is_undef() || (r.frame->flags & Frame::kHasClosure) == 0) return false;
    copy_to(variable, r.frame->closure->native<Closure>().variables[r.pc->extended]);
    return r.advance();
}

// `static $x`, and `use (&$x)`, once the variable is a reference.
CALF_HANDLER bool bind_static(Registers& r) {
    Value& variable = r.slot(r.pc->op1);
    const Value& kept = statics_of(*r.frame)[r.pc->extended];
    if (variable.is_counted() || !kept.is_reference()) return false;
    copy_to(variable, kept);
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
