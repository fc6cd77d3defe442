#pragma once

#include "runtime/calls/closure.h"
#include "runtime/classes/instances.h"
#include "vm/fast/variables.h"
#include "vm/frames.h"
#include "vm/site_caches.h"

// The ops that begin a call. The general handlers resolve a site's callee once, and fill its cache.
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

template <Form F>
CALF_HANDLER bool init_method_call(Registers& r) {
    const Value& receiver = op1<F>(r).get();
    if (F.op1 != Shape::This && !receiver.is_object()) return false;
    Object& object = receiver.as_object();
    const Function* method = nullptr;
    if constexpr (F.op2 == Shape::Const) {
        method = cached_method(r.engine, *r.pc, object.cls());
        if (method == nullptr) return false;
    } else {
        const auto name = op2<F>(r);
        if (!name.value.is_string() || !recall_method(*r.pc, object.cls(), name.value.as_string()))
            return false;
        name.drop_scalar();
        method = r.pc->cache.function;
    }
    // The caller's $this outlives the call, and a temporary hands its count over.
    if constexpr (F.op1 == Shape::Unowned || F.op1 == Shape::Carried) object.retain();
    set_this(new_call(r), object);
    set_callee(new_call(r), *method, r.pc->extended, F.op1 == Shape::This ? 0U : uint32_t{Frame::kOwnsThis});
    return r.advance();
}

template <Form F>
CALF_HANDLER bool init_static_call(Registers& r) {
    if (!has_cached_class<F>(r)) return false;
    const Function& method = *r.pc->cache.function;
    const Class* cls = r.pc->cache.cls;
    if (method.modifiers.is_static) {
        set_called_class(new_call(r), r.pc->kind1 < OperandKind::Self ? cls : r.frame->called_class());
    } else {
        const Object* object = r.frame->this_object();
        if (object == nullptr || !object->cls().is_subtype_of(*cls)) return false;
        set_this(new_call(r), *object);
    }
    drop_class_name<F>(r);
    set_callee(new_call(r), method, r.pc->extended, 0);
    return r.advance();
}

template <Form F>
CALF_HANDLER bool init_invocation(Registers& r, Object& object) {
    const Function* invoke = object.cls().magic.invoke;
    if (invoke == nullptr || invoke->modifiers.is_static) return false;
    if (!op1<F>(r).is_owned()) object.retain();
    set_this(new_call(r), object);
    set_callee(new_call(r), *invoke, r.pc->extended, Frame::kOwnsThis | Frame::kDynamic);
    return r.advance();
}

// For a closure, or an object with __invoke().
template <Form F>
CALF_HANDLER bool init_dynamic_call(Registers& r) {
    const auto operand = op1<F>(r);
    if (!operand.get().is_object()) return false;
    Object& object = operand.get().as_object();
    if (&object.cls() != static_cast<Runtime&>(r.engine).closure_class) return init_invocation<F>(r, object);
    const Closure& closure = object.native<Closure>();
    if (closure.target.magic_name) return false;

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
template <Form F>
CALF_HANDLER bool new_object(Registers& r) {
    if (!has_cached_class<F>(r) || r.engine.is_collection_due()) return false;
    const Function* constructor = r.pc->cache.function;
    const bool calls_nothing = constructor == nullptr && r.pc[1].opcode == Opcode::DO_FCALL;
    if (constructor == nullptr && !calls_nothing) return false;
    r.save();
    drop_class_name<F>(r);
    r.result().initialize(Object::make(*r.pc->cache.cls));
    if (calls_nothing) return r.advance(2);

    Frame& call = *call_at(r.frame, r.pc->op2);
    set_this(call, r.result().as_object());
    set_callee(call, *constructor, r.pc->extended, Frame::kConstructor);
    return r.advance();
}

// The original needs no count: it is not looked at again once __clone() runs.
template <Form F>
CALF_HANDLER bool clone(Registers& r) {
    const Value& original = op1<F>(r).get();
    if (!original.is_object() || original.as_object().cls().native != nullptr || r.engine.is_collection_due())
        return false;
    r.save();
    r.result().initialize(clone_object(original.as_object(), r.frame->function->scope));
    r.pc = next_unless_pending(*r.frame);
    return true;
}

CALF_HANDLER bool make_closure(Registers& r) {
    if (r.pc->cache.function == nullptr || r.engine.is_collection_due()) return false;
    r.save();
    r.result().initialize(
        Closure::make(*r.pc->cache.function, r.frame->this_object(), r.frame->called_class()));
    return r.advance();
}

} // namespace calf::fast
