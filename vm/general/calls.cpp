#include "runtime/binding/function_table.h"
#include "runtime/calls/closure.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/instances.h"
#include "runtime/collector/collector.h"
#include "runtime/operations/conversions.h"
#include "vm/arguments.h"
#include "vm/bound_calls.h"
#include "vm/code.h"
#include "vm/frames.h"
#include "vm/general/handlers.h"
#include "vm/generators/generator.h"
#include "vm/hot_calls.h"
#include "vm/site_caches.h"
#include "vm/unwinder.h"

namespace calf::general {
namespace {

void begin(Step& step, const Callable& callee, uint32_t flags = 0) {
    step.release_operands();
    begin_call(*call_at(&step.frame, step.op.result), callee, step.op.extended, flags);
    step.continue_at(&step.op + 1);
}

const Function& find_function(Step& step) {
    FunctionTable& functions = *runtime().functions;
    const Function* function = functions.find(step.raw(1).as_string());
    if (function == nullptr && step.has(2)) function = functions.find(step.raw(2).as_string());
    if (function == nullptr) throw_undefined_function(step.raw(1).as_string());
    return *function;
}

const String& method_name(Step& step) {
    const Value& name = step.read(2);
    check_pending();
    if (!name.is_string()) throw_error("Method name must be a string");
    return name.as_string();
}

// For a class with no constructor, whose arguments are still evaluated.
Value ignore_arguments(Frame& frame) {
    if (const Array* named = frame.named_arguments()) {
        throw_error("Unknown named parameter ${}", named->key_at(0).as_string());
    }
    return {};
}

struct MissingConstructor {
    MissingConstructor() {
        declaration.name = String::make("__construct");
        declaration.parameters.push_back({.name = String::make("arguments"), .is_variadic = true});
        declaration.native = ignore_arguments;
        declaration.traits = kTakesNamedVariadics;
        function = &runtime().functions->make(declaration, nullptr);
    }

    FunctionDeclaration declaration;
    const Function* function;
};

Callable callable_in(const Frame& call) {
    Callable callee{.function = call.function, .this_object = ObjectRef::share(call.this_object())};
    callee.called_class = call.called_class();
    if ((call.flags & Frame::kHasClosure) != 0) callee.closure = *call.closure;
    if ((call.flags & Frame::kMagicCall) != 0) callee.magic_name = *call.magic_name;
    return callee;
}

} // namespace

void init_function_call(Step& step) {
    if (step.op.opcode == Opcode::INIT_DYNAMIC_CALL) {
        const Value& callee = step.read(1);
        check_pending();
        begin(step, resolve_dynamic_call(callee), Frame::kDynamic);
        return;
    }
    step.op.cache.function = &find_function(step);
    begin(step, {.function = step.op.cache.function});
}

void init_method_call(Step& step) {
    const String& name = method_name(step);
    const Value& receiver = step.read(1);
    check_pending();
    if (!receiver.is_object()) {
        return set_pending_error(
            "Error", fmt::format("Call to a member function {}() on {}", name, value_name(receiver)));
    }
    Object& object = receiver.as_object();
    const Callable callee = resolve_method_call(object, name, step.scope());
    const bool is_plain = callee.this_object.get() == &object && !callee.magic_name && !callee.closure;
    if (is_plain && step.kind(2) == OperandKind::Const) {
        remember(step.op, site(object.cls(), callee.function));
    } else if (is_plain) {
        remember(step.op, name, site(object.cls(), callee.function));
    }
    begin(step, callee);
}

void init_static_call(Step& step) {
    const Class& cls = step.class_operand(1);
    Callable callee = resolve_static_call(cls, method_name(step), step.scope(), step.frame.this_object());
    const bool forwards = step.kind(1) == OperandKind::Self || step.kind(1) == OperandKind::Parent;
    if (forwards && step.frame.called_class() != nullptr) callee.called_class = step.frame.called_class();
    if (!callee.magic_name && cls.kind != ClassKind::Trait) remember(step.op, site(cls, callee.function));
    begin(step, callee);
}

void new_object(Step& step) {
    poll_collector();
    const Class& cls = step.class_operand(1);
    ObjectRef object = instantiate(cls);
    const Function* constructor = nullptr;
    try {
        constructor = constructor_for(cls, step.scope());
    } catch (const Unwind&) {
        object->mark_destructed();
        throw;
    }
    // The fast handler skips instantiate().
    if (is_made_from_defaults(cls)) remember(step.op, site(cls, constructor));
    step.release_operands();

    Frame& call = *call_at(&step.frame, step.op.op2);
    set_this(call, *object);
    if (constructor == nullptr) constructor = runtime().state<MissingConstructor>().function;
    set_callee(call, *constructor, step.op.extended, Frame::kConstructor);
    step.set_result(std::move(object));
}

const Instruction* do_call(Frame& frame, const Instruction& op) {
    if (op.opcode != Opcode::DO_FCALL) settle_bound_call(frame, op);
    Frame* call = call_at(&frame, op.op1);
    if (op.calls_until_hot == 1) {
        if (const Instruction* same_call = note_hot_call(frame, op, *call)) return same_call;
    }
    const bool is_off_stack = Generator::running_in(frame) != nullptr;
    const bool has_names = op.opcode == Opcode::DO_FCALL && op.kind2 == OperandKind::Const;
    if (has_names && (is_off_stack || !arrange_named_arguments(*call, op)))
        collect_waiting_arguments(*call, op.constant(op.op2).peek_array());
    if (is_off_stack) call = &relocate_call(*call, frame);
    call->caller = &frame;
    Value result;
    if (const Instruction* first = start_call(*call, result)) return first;
    if (op.has_result()) slot_at(&frame, op.result).initialize(std::move(result));
    result = nullptr;
    return next_unless_pending(frame);
}

// CALLABLE_CONVERT and DISCARD_CALL.
const Instruction* end_call_unmade(Frame& frame, const Instruction& op) {
    Frame& call = *call_at(&frame, op.op1);
    if (op.opcode == Opcode::DISCARD_CALL) {
        if (Code::of(frame).is_bound_call(frame.current_op().op1.index)) call.flags = 0;
        discard_call(call, op.extended);
        return next_unless_pending(frame);
    }
    Callable callee = callable_in(call);
    discard_call(call, 0);
    const bool is_in_constant_expression = op.extended == 1;
    if (is_in_constant_expression && callee.magic_name) {
        throw_error("Creating a callable for the magic __callStatic() method is not supported in constant "
                    "expressions");
    }
    slot_at(&frame, op.result).initialize(Closure::from_callable(std::move(callee)));
    return &op + 1;
}

} // namespace calf::general
