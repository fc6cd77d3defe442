#pragma once

#include "runtime/calls/closure.h"
#include "vm/arguments.h"
#include "vm/bound_calls.h"
#include "vm/fast/variables.h"
#include "vm/inline_bodies.h"
#include "vm/site_caches.h"

// The call sequence. The general handlers resolve a site's callee once, and fill its cache.
namespace calf::fast {

CALF_HANDLER Frame& new_call(const Registers& r) {
    return *call_at(r.frame, r.pc->result);
}

CALF_HANDLER bool init_function_call(Registers& r) {
    if (r.pc->cache.function == nullptr) return false;
    set_called_class(new_call(r), nullptr);
    set_callee(new_call(r), *r.pc->cache.function, r.pc->extended, 0);
    return r.advance();
}

template <Variant V>
CALF_HANDLER bool init_method_call(Registers& r) {
    const Value& receiver = op1<V>(r).get();
    if (V.op1 != Shape::This && !receiver.is_object()) return false;
    Object& object = receiver.as_object();
    if (!is_cached(*r.pc, object.cls())) return false;
    // The caller's $this outlives the call, and a temporary hands its count over.
    if constexpr (V.op1 == Shape::Slot) object.retain();
    set_this(new_call(r), object);
    set_callee(new_call(r), *r.pc->cache.function, r.pc->extended,
               V.op1 == Shape::This ? 0U : uint32_t{Frame::kOwnsThis});
    return r.advance();
}

CALF_HANDLER bool init_static_call(Registers& r) {
    if (!has_cached_class(r)) return false;
    const Function& method = *r.pc->cache.function;
    const Class* cls = r.pc->cache.cls;
    if (method.modifiers.is_static) {
        set_called_class(new_call(r), r.pc->kind1 == OperandKind::Const ? cls : r.frame->called_class());
    } else {
        const Object* object = r.frame->this_object();
        if (object == nullptr || !object->cls().is_subtype_of(*cls)) return false;
        set_this(new_call(r), *object);
    }
    set_callee(new_call(r), method, r.pc->extended, 0);
    return r.advance();
}

template <Variant V>
CALF_HANDLER bool init_closure_call(Registers& r) {
    const auto operand = op1<V>(r);
    if (!operand.get().is_object() || &operand.get().as_object().cls() != runtime().closure_class)
        return false;
    Object& object = operand.get().as_object();
    const Closure& closure = object.native<Closure>();
    if (closure.is_from_callable) return false;

    Frame& call = new_call(r);
    if (!operand.is_owned()) object.retain();
    call.closure = &object;
    if (closure.target.this_object) {
        set_this(call, *closure.target.this_object);
    } else {
        set_called_class(call, closure.target.called_class);
    }
    set_callee(call, *closure.target.function, r.pc->extended, Frame::kHasClosure | Frame::kDynamic);
    return r.advance();
}

// The result keeps the object alive during its constructor.
CALF_HANDLER bool new_object(Registers& r) {
    if (!has_cached_class(r) || heap().used() > runtime().collection_threshold) return false;
    const Function* constructor = r.pc->cache.function;
    const bool calls_nothing = constructor == nullptr && r.pc[1].opcode == Opcode::DO_FCALL;
    if (constructor == nullptr && !calls_nothing) return false;
    r.save();
    r.result().initialize(Object::make(*r.pc->cache.cls));
    if (calls_nothing) return r.advance(2);

    Frame& call = *call_at(r.frame, r.pc->op2);
    set_this(call, r.result().as_object());
    set_callee(call, *constructor, r.pc->extended, Frame::kConstructor);
    return r.advance();
}

CALF_HANDLER bool callee_wants_reference(const Registers& r) {
    const Frame& call = *call_at(r.frame, r.pc->op3);
    return call.function->reference_mask != 0 && wants_reference(call, r.pc->extended);
}

template <Variant V>
CALF_HANDLER bool send_value(Registers& r) {
    if (V.opcode != Opcode::SEND_VAL && callee_wants_reference(r)) return false;
    return copy<V>(r);
}

// A move must not let anything die sooner than it would in PHP, where the variable keeps its old value.
CALF_HANDLER bool moves_unseen(const Value& value) {
    return value.is_string() || (value.is_array() && !value.as_array().may_hold_identity());
}

// SEND_VAR and SEND_VAR_EX. With kMove nothing reads the variable again, so its count goes to the callee,
// which then finds the value unshared and changes it in place.
template <Variant V>
CALF_HANDLER bool send_variable(Registers& r) {
    Value& variable = r.slot(r.pc->op1);
    if (variable.is_undef() || (V.opcode == Opcode::SEND_VAR_EX && callee_wants_reference(r))) return false;
    if (V.moves && moves_unseen(variable)) {
        r.result().set_bits(variable);
        variable.set_type(Type::Undef);
    } else {
        copy_to(r.result(), variable.deref());
    }
    return r.advance();
}

CALF_HANDLER bool send_reference(Registers& r) {
    const Value* place = &r.slot(r.pc->op1);
    if (r.pc->kind1 == OperandKind::Temporary) {
        if (!place->is_indirect()) return false;
        place = place->as_indirect();
    }
    if (!place->is_binding()) return false;
    copy_to(r.result(), *place);
    return r.advance();
}

CALF_HANDLER bool send_call_result(Registers& r) {
    const Value& value = r.slot(r.pc->op1);
    if (value.is_reference() || callee_wants_reference(r)) return false;
    r.result().set_bits(value);
    return r.advance();
}

// For a built-in whose result nothing uses.
void call_builtin_and_drop_result(Frame& call);

// Drops the counts that the frame's variables and header hold, as far as that frees nothing. Returns whether
// it got through; if not, `variable` is the first one left.
CALF_HANDLER bool release_shared(Frame& frame, Value*& variable, const Value* end) {
    for (; variable != end; ++variable) {
        if (!variable->is_counted()) continue;
        if (!variable->as_cell().is_shared()) return false;
        --variable->as_cell().refcount;
    }
    const uint32_t holds = frame.flags & (Frame::kOwnsThis | Frame::kHasClosure);
    if (holds == 0) [[likely]] {
        return true;
    }
    const HeapCell& held = holds == Frame::kOwnsThis ? frame.self.as_cell() : *frame.closure;
    if (holds == (Frame::kOwnsThis | Frame::kHasClosure) || !held.is_shared()) return false;
    --held.refcount;
    return true;
}

CALF_HANDLER bool finish_slowly(Registers& r, Frame& frame, const Value* first_left) {
    return r.resume_at(finish_return(frame, static_cast<uint32_t>(first_left - frame.slots())));
}

CALF_HANDLER bool run_inline(Registers& r, Frame& call, const InlineBody& body) {
    const uint32_t count = call.argument_count;
    if (count != call.function->parameter_count) return false;
    // A result that nothing uses goes after the arguments. It is a copy, so dropping it frees nothing.
    Value* end = call.slots() + count;
    if (!body.run(body, call, r.pc->op3, r.pc->has_result() ? r.result() : *end)) return false;
    if (!r.pc->has_result() && end->is_counted()) --end->as_cell().refcount;

    Value* argument = call.slots();
    return release_shared(call, argument, end) ? r.advance() : finish_slowly(r, call, argument);
}

template <Variant V>
CALF_HANDLER bool do_builtin_call(Registers& r, Frame& call) {
    if (!r.pc->has_result()) {
        call_builtin_and_drop_result(call);
    } else if (V.opcode == Opcode::DO_ICALL && r.pc->op3 != 0) {
        call_checked_builtin(call, r.result());
    } else {
        call_builtin(call, r.result());
    }
    r.pc = next_unless_pending(*r.frame);
    return true;
}

template <Variant V>
CALF_HANDLER bool do_linked_call(Registers& r) {
    const Instruction& op = *r.pc;
    Frame* call = call_at(r.frame, op.op1);
    if (reinterpret_cast<const char*>(call) + op.op2 > machine().stack_limit) [[unlikely]] {
        return false;
    }
    const Function& function = *op.cache.function;
    const uint32_t count = op.extended;
    begin_bound_call(*call, *r.frame, op, V.op2 == Shape::Slot);
    call->caller = r.frame;
    r.frame->pc = &op;
    if (function.variable_count != count) clear_variables(*call, function, count);
    r.frame = call;
    r.pc = op.cache.entry;
    if ((mask_of(slot_at(call, op.target).type()) & op.op3) == 0) [[unlikely]] {
        r.pc = function.entry;
        asm volatile(""); // Keeps this a branch, as in decide().
    }
    return true;
}

template <Variant V>
CALF_HANDLER bool do_call(Registers& r) {
    if constexpr (V.is_linked) return do_linked_call<V>(r);
    constexpr bool kIsBound = V.opcode != Opcode::DO_FCALL;
    Frame* call = call_at(r.frame, r.pc->op1);
    if constexpr (V.opcode == Opcode::DO_ICALL) {
        const FramelessFunction twin = r.pc->cache.frameless;
        if (twin != nullptr && twin(call->slots(), r.result())) return r.advance();
    }
    const Function& function = kIsBound ? *r.pc->cache.function : *call->function;
    const uint32_t count = kIsBound ? r.pc->extended : call->argument_count;
    const auto proven = static_cast<uint32_t>(r.pc->op3);
    if constexpr (kIsBound) {
        begin_bound_call(*call, *r.frame, *r.pc, V.op2 == Shape::Slot);
    } else if ((call->flags & (Frame::kHasExtras | Frame::kMagicCall)) != 0) {
        return false;
    }
    if constexpr (V.in_generator) call = &relocate_call(*call, *r.frame);
    call->caller = r.frame;
    r.frame->pc = r.pc;

    if constexpr (V.opcode != Opcode::DO_ICALL) {
        if (function.inline_body != nullptr && run_inline(r, *call, *function.inline_body)) return true;
        if (can_enter_directly(*call, function, count)) [[likely]] {
            r.frame = call;
            r.pc = enter_directly(*call, function, count, proven);
            return true;
        }
    }
    return V.opcode != Opcode::DO_UCALL && function.is_builtin() && do_builtin_call<V>(r, *call);
}

// RECV, RECV_INIT and VERIFY_RETURN_TYPE: `extended` holds the types that pass as they are, and the general
// handler caches the classes that did.
CALF_HANDLER bool has_declared_type(const Registers& r, const Value& value) {
    if ((r.pc->extended & mask_of(value.type())) != 0) return true;
    if (!value.is_object()) return false;
    const Class& cls = value.as_object().cls();
    return (r.pc->extended & may_be::kStatic) != 0 ? &cls == r.frame->called_class() : is_cached(*r.pc, cls);
}

template <Variant V>
CALF_HANDLER bool receive(Registers& r) {
    Value& parameter = r.slot(r.pc->op1);
    if (V.opcode == Opcode::RECV_INIT && parameter.is_undef()) copy_to(parameter, r.pc->constant(r.pc->op2));
    return (has_declared_type(r, parameter) || has_declared_type(r, parameter.deref())) && r.advance();
}

// Hands the value to a slot that holds nothing. A variable of the frame that is ending gives up its count.
template <Variant V>
CALF_HANDLER void hand_back(Registers& r, Value& result) {
    if (V.op1 == Shape::Variable && !op1<V>(r).value.is_reference()) {
        result.set_bits(op1<V>(r).value);
        r.slot(r.pc->op1).set_type(Type::Null);
    } else {
        transfer(result, op1<V>(r));
    }
}

template <Variant V>
CALF_HANDLER bool return_to_native_code(Registers& r) {
    Frame& frame = *r.frame;
    hand_back<V>(r, entry_result(frame));
    Value* variable = frame.slots();
    if (!release_shared(frame, variable, &r.slot(r.pc->op2))) return finish_slowly(r, frame, variable);
    core().frame = frame.caller;
    r.pc = &kHalt;
    return true;
}

template <Variant V>
CALF_HANDLER bool return_value(Registers& r) {
    Frame& frame = *r.frame;
    const auto value = op1<V>(r);
    if (V.op1 != Shape::Temporary && value.value.is_undef()) return false;
    if ((frame.flags & (Frame::kHasExtras | Frame::kEntry)) != 0) [[unlikely]] {
        return (frame.flags & Frame::kHasExtras) == 0 && return_to_native_code<V>(r);
    }

    Frame* caller = frame.caller;
    const Instruction* call = caller->pc;
    if (call->has_result()) [[likely]] {
        hand_back<V>(r, slot_at(caller, call->result));
    } else if (V.op1 == Shape::Temporary) {
        if (!value.drops_quietly()) return false;
        value.drop();
    }
    Value* variable = frame.slots();
    if (!release_shared(frame, variable, &r.slot(r.pc->op2))) [[unlikely]] {
        return finish_slowly(r, frame, variable);
    }
    r.frame = caller;
    r.pc = call + 1;
    return true;
}

CALF_HANDLER bool verify_and_return(Registers& r) {
    if (!has_declared_type(r, r.slot(r.pc->op1))) return false;
    r.advance();
    return_value<Variant{Opcode::RETURN, Shape::Temporary}>(r); // If it declines, the RETURN is dispatched.
    return true;
}

// A yield by value that frees nothing.
bool yield_quietly(Frame* frame, const Instruction& op);

} // namespace calf::fast
