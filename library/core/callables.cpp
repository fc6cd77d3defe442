#include <string>
#include <utility>
#include <vector>

#include "library/core/core_tables.h"
#include "library/core/forwarding.h"
#include "library/standard/frameless.h"
#include "runtime/binding/library.h"
#include "runtime/calls/closure.h"
#include "runtime/calls/methods.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_table.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"

namespace calf {
namespace {

// PHP compiles a plain call of call_user_func() or call_user_func_array() away, and the compiler marks those
// with kQuiet. Their callee then sees the calling code as its caller, in traces and for strict_types.
class SteppingAside {
public:
    explicit SteppingAside(Frame& frame) : frame_(frame) {
        if (!is_frameless_in_php(frame)) return;
        Frame* caller = frame.caller;
        core().set_frame(caller);
        // This frame lies within its caller's, unless that is a generator's, which is off the stack.
        FrameExtras* extras = caller->find_extras();
        if (extras == nullptr || extras->generator == nullptr) return;
        generator_ = extras;
        stack_top_ = std::exchange(extras->stack_top, frame.slots() + frame.argument_count);
    }
    SteppingAside(const SteppingAside&) = delete;
    ~SteppingAside() {
        core().set_frame(&frame_);
        if (generator_ != nullptr) generator_->stack_top = stack_top_;
    }

private:
    Frame& frame_;
    FrameExtras* generator_ = nullptr;
    Value* stack_top_ = nullptr;
};

Value call_user_func(Frame& frame, const Callable& callee, Arguments arguments) {
    const SteppingAside aside(frame);
    // With no line in a trace, the arguments need no copy.
    return core().frame == &frame ? forward_call(frame, callee, arguments)
                                  : callee.attempt(arguments).unwrapped();
}

Value call_user_func_array(Frame& frame, const Callable& callee, const Array& arguments) {
    const SteppingAside aside(frame);
    return callee.attempt({}, &arguments).unwrapped();
}

// Keeps what `static` means to the caller, as parent:: would.
Callable with_forwarded_class(Callable callee) {
    const Frame* caller = user_frame();
    const Class* running = caller ? caller->called_class() : nullptr;
    if (running && callee.called_class && !callee.magic_name &&
        running->is_subtype_of(*callee.called_class)) {
        callee.called_class = running;
    }
    return callee;
}

Value forward_static_call(Frame& frame, Callable callee, Arguments arguments) {
    if (frame.caller == nullptr || frame.caller->function->scope == nullptr) {
        throw_error("Cannot call forward_static_call() when no class scope is active");
    }
    return forward_call(frame, with_forwarded_class(std::move(callee)), arguments);
}

Value forward_static_call_array(Callable callee, const Array& arguments) {
    std::vector<Value> positional; // Unlike call_user_func_array(), it takes no key for a name.
    for (const auto [key, argument] : arguments) {
        positional.push_back(argument);
    }
    return with_forwarded_class(std::move(callee)).call(positional);
}

bool function_exists(const String& name) {
    return find_function(name) != nullptr;
}

OrNull<ObjectRef> bind(Object& original, Object* new_this, const Value& scope_name) {
    const auto& closure = original.native<Closure>();
    const Class* scope = nullptr;
    if (scope_name.is_object()) {
        scope = &scope_name.as_object().cls();
    } else if (scope_name.is_string() && scope_name.as_string().view() == "static") {
        scope = closure.target.function->scope;
    } else if (scope_name.is_string()) {
        scope = load_class(scope_name.as_string());
        if (scope == nullptr) {
            warning("Class \"{}\" not found", scope_name.as_string());
            return std::nullopt;
        }
    }
    if (!closure.check_binding(new_this, scope)) return std::nullopt;
    return closure.bound_to(new_this, scope);
}

OrNull<ObjectRef> bind_to(This self, Object* new_this, const Value& scope_name) {
    return bind(self.object, new_this, scope_name);
}

Value call_on(Frame& frame, This self, Object& new_this, Arguments arguments) {
    auto& closure = self.object.native<Closure>();
    if (!closure.check_binding(&new_this, &new_this.cls())) return {};
    return forward_call(frame, closure.callable_on(new_this), arguments);
}

ObjectRef from_callable(const Value& callback) {
    if (callback.is_object() && Closure::of(callback.as_object())) return callback.as_object();
    std::string why;
    std::optional<Callable> callee = resolve_callable(callback, &why);
    if (!callee) throw_type_error("Failed to create closure from callable: {}", why);
    return Closure::from_callable(std::move(*callee));
}

ObjectRef current_closure(Frame& frame) {
    const Frame* caller = frame.caller;
    const bool is_in_closure = caller != nullptr && (caller->flags & Frame::kHasClosure) != 0 &&
                               !caller->closure->native<Closure>().is_from_callable;
    if (!is_in_closure) throw_error("Current function is not a closure");
    return *caller->closure;
}

constexpr std::string_view kRefusalOfNew = "Instantiation of class Closure is not allowed";

void refuse_new_closure() {
    throw_new("Error", kRefusalOfNew);
}

constexpr Builtin kCallablesFunctions[] = {
    builtin<call_user_func>("call_user_func(callable $callback, mixed ...$args): mixed",
                            kTakesNamedVariadics | kHiddenInTraces),
    builtin<call_user_func_array>("call_user_func_array(callable $callback, array $args): mixed",
                                  kHiddenInTraces),
    builtin<forward_static_call>("forward_static_call(callable $callback, mixed ...$args): mixed"),
    builtin<forward_static_call_array>("forward_static_call_array(callable $callback, array $args): mixed"),
    builtin<function_exists>("function_exists(string $function): bool"),
};

constexpr Builtin kClosureMethods[] = {
    builtin<refuse_new_closure>("private __construct()"),
    builtin<bind>(
        R"(static bind(Closure $closure, ?object $newThis, object|string|null $newScope = "static"): ?Closure)"),
    builtin<bind_to>(R"(bindTo(?object $newThis, object|string|null $newScope = "static"): ?Closure)"),
    builtin<call_on>("call(object $newThis, mixed ...$args): mixed", kTakesNamedVariadics),
    builtin<from_callable>("static fromCallable(callable $callback): Closure", kChecksOwnTypes),
    builtin<current_closure>("static getCurrent(): Closure"),
};

constexpr BuiltinClass kCallablesClasses[] = {{
    .header = "final class Closure",
    .methods = kClosureMethods,
    .native = &kLayoutOf<Closure>,
    .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable,
    .refusal_of_new = kRefusalOfNew,
}};

} // namespace

void add_callable_builtins(Library& library) {
    library.add("core", kCallablesFunctions);
    library.add(kCallablesClasses);
}

} // namespace calf
