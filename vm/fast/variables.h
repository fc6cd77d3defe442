#pragma once

#include "runtime/calls/closure.h"
#include "runtime/model/symbol_table.h"
#include "vm/fast/comparisons.h"
#include "vm/frames.h"
#include "vm/site_caches.h"

// Variables and constants: copying, binding, measuring and joining them.
namespace calf::fast {

template <Form F>
CALF_HANDLER bool assign(Registers& r) {
    const auto source = op2<F>(r);
    Value* slot = slot1<F>(r);
    Value* place = slot != nullptr && is_transferable(source) ? place_for(*slot, source.get()) : nullptr;
    return place != nullptr && overwrite_and_advance<F>(r, *place, source);
}

CALF_HANDLER bool unset_variable(Registers& r) {
    Value& variable = r.slot(r.pc->op1);
    const bool was_counted = variable.is_counted();
    variable.set_type(Type::Undef);
    return was_counted ? release_and_advance(r, &variable.as_cell()) : r.advance();
}

// Null unless it is set, and the frame has its variables by name already.
Value* find_named_variable(const Frame& frame, bool is_global, const Value& name);

// The same for a global, by a constant name.
CALF_HANDLER Value* find_global(const Registers& r, const Value& name) {
    SymbolTable& globals = *static_cast<Runtime&>(r.engine).globals;
    if (r.pc->cache.global == 0) [[unlikely]] {
        if (find_named_variable(*r.frame, true, name) == nullptr) return nullptr;
        r.pc->cache.global = globals.index_of(name.as_string()) + 1;
    }
    Value& variable = globals.value_at(r.pc->cache.global - 1);
    return variable.is_undef() ? nullptr : &variable;
}

// `$$name`, `$GLOBALS['name']` and the superglobals.
template <Form F>
CALF_HANDLER bool fetch_named_variable(Registers& r) {
    const bool is_global = r.pc->has(kGlobal);
    Value* variable = is_global && r.pc->kind1 == OperandKind::Const
                          ? find_global(r, op1<F>(r).value)
                          : find_named_variable(*r.frame, is_global, op1<F>(r).get());
    if (variable == nullptr) return false;
    op1<F>(r).drop_scalar();
    if constexpr (has_trait(F.opcode, trait::GivesPlace)) return produce<F>(r, Value::indirect(variable));
    return produce_copy<F>(r, variable->deref());
}

// Binds a variable that holds nothing counted, to what is a reference already.
CALF_HANDLER bool bind_to(Registers& r, const Value* kept) {
    Value& variable = r.slot(r.pc->op1);
    if (kept == nullptr || variable.is_counted() || !kept->is_binding()) return false;
    copy_to(variable, *kept);
    return r.advance();
}

CALF_HANDLER bool bind_global(Registers& r) {
    return bind_to(r, find_global(r, r.pc->constant(r.pc->op2)));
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
    // As a foreach by reference or a call gives it.
    const Input<Shape::Temporary> given{r.slot(r.pc->op2), r.pc->kind2};
    if (given.kind == OperandKind::Temporary && given.value.is_binding())
        return overwrite_and_advance<F>(r, r.slot(r.pc->op1), given);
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

CALF_HANDLER bool copy_temporary(Registers& r) {
    copy_to(r.result(), r.slot(r.pc->op1));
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

// Each takes scalars and null, and declines the rest.
bool concatenate(Frame* frame, const Instruction& op);
bool start_rope(Frame* frame, const Instruction& op);
bool cast_scalar(Frame* frame, const Instruction& op);
bool echo_text(Frame* frame, const Instruction& op);

template <Form F>
CALF_HANDLER bool cast(Registers& r) {
    const Value& source = op1<F>(r).get();
    const auto type = static_cast<Type>(r.pc->extended);
    if (source.is_int() && type == Type::Int) return produce<F>(r, source.as_int());
    if (source.is_int() && type == Type::Float) return produce<F>(r, static_cast<double>(source.as_int()));
    if (source.is_float() && type == Type::Int && float_fits_int(source.as_float()))
        return produce<F>(r, static_cast<int64_t>(source.as_float()));
    r.save();
    return cast_scalar(r.frame, *r.pc) && r.advance();
}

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
    StringRef joined = String::concat(head, right.value.as_string(), r.pc->extended);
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

// `use ($x)`, and what an arrow function captures.
CALF_HANDLER bool bind_lexical(Registers& r) {
    const Value& variable = r.slot(r.pc->op2);
    Value& captured = r.slot(r.pc->op1).as_object().native<Closure>().variables[r.pc->extended];
    if (variable.is_undef() || captured.is_counted()) return false;
    copy_to(captured, variable.deref());
    return r.advance();
}

// Whether the cache of an op whose op1 is a class applies. If so, a name in a temporary is the caller's to
// drop.
template <Form F>
CALF_HANDLER bool has_cached_class(const Registers& r) {
    const Class* cls = nullptr;
    if constexpr (F.op1 == Shape::Slot) {
        r.save();
        if (!op1<F>(r).is_owned() || op1<F>(r).value.is_string()) cls = class_named_by(op1<F>(r).value);
    } else if (r.pc->kind1 == OperandKind::Static) {
        cls = r.frame->called_class();
    } else {
        return r.pc->cache.cls != nullptr;
    }
    return cls != nullptr && is_cached(*r.pc, *cls);
}

template <Form F>
CALF_HANDLER void drop_class_name(const Registers& r) {
    if constexpr (F.op1 == Shape::Slot) op1<F>(r).drop_scalar();
}

// FETCH_CONSTANT and FETCH_CLASS_CONSTANT.
template <Form F>
CALF_HANDLER bool fetch_constant(Registers& r) {
    if (F.opcode == Opcode::FETCH_CONSTANT ? r.pc->cache.constant == nullptr : !has_cached_class<F>(r))
        return false;
    drop_class_name<F>(r);
    return produce_copy<F>(r, *r.pc->cache.constant);
}

// `static::class` and `$object::class`.
template <Form F>
CALF_HANDLER bool fetch_class_name(Registers& r) {
    const Class* cls = nullptr;
    if constexpr (F.op1 == Shape::Unowned) {
        if (op1<F>(r).value.is_object()) cls = &op1<F>(r).value.as_object().cls();
    } else if (r.pc->kind1 == OperandKind::Static && r.frame->function->scope != nullptr) {
        cls = r.frame->called_class();
    }
    return cls != nullptr && produce<F>(r, cls->name);
}

} // namespace calf::fast
