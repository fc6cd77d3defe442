#include <string>
#include <vector>

#include "runtime/binding/library.h"
#include "runtime/builtins/builtins.h"
#include "runtime/calls/closure.h"
#include "runtime/calls/methods.h"
#include "runtime/classes/class_table.h"
#include "runtime/execution/services.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

// Passes a built-in's variadic arguments on, the named ones too. They are copied, for its line in a trace.
Value forward_call(Frame& frame, const Callable& callee, Arguments arguments) {
    std::vector<Value> copies(arguments.begin(), arguments.end());
    const FrameExtras* extras = frame.find_extras();
    return runtime().executor->call(callee, copies, extras ? extras->arguments.get() : nullptr).deref();
}

Value call_user_func_array(const Callable& callee, const Array& arguments) {
    return callee.apply(arguments);
}

// Keeps what `static` means to the caller, as parent:: would.
Callable with_forwarded_class(Callable callee) {
    const Frame* caller = user_frame();
    const Class* running = caller ? caller->called_class() : nullptr;
    if (running && callee.called_class && running->is_subtype_of(*callee.called_class)) {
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
    return with_forwarded_class(std::move(callee)).apply(arguments);
}

bool function_exists(std::string_view name) {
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

constexpr std::string_view kRefusalOfNew = "Instantiation of class Closure is not allowed";

void refuse_construction() {
    throw_new("Error", kRefusalOfNew);
}

constexpr Builtin kFunctions[] = {
    builtin<forward_call>("call_user_func(callable $callback, mixed ...$args): mixed", kTakesNamedVariadics),
    builtin<call_user_func_array>("call_user_func_array(callable $callback, array $args): mixed"),
    builtin<forward_static_call>("forward_static_call(callable $callback, mixed ...$args): mixed"),
    builtin<forward_static_call_array>("forward_static_call_array(callable $callback, array $args): mixed"),
    builtin<function_exists>("function_exists(string $function): bool"),
};

constexpr Builtin kClosureMethods[] = {
    builtin<refuse_construction>("private __construct()"),
    builtin<bind>(
        "static bind(Closure $closure, ?object $newThis, object|string|null $newScope = 'static'): ?Closure"),
    builtin<bind_to>("bindTo(?object $newThis, object|string|null $newScope = 'static'): ?Closure"),
    builtin<call_on>("call(object $newThis, mixed ...$args): mixed", kTakesNamedVariadics | kCallsBack),
    // Declared without its type, since it words the TypeError in its own way.
    builtin<from_callable>("static fromCallable($callback): Closure"),
};

constexpr BuiltinClass kClasses[] = {{
    .header = "final class Closure",
    .methods = kClosureMethods,
    .native = &kLayoutOf<Closure>,
    .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable,
    .refusal_of_new = kRefusalOfNew,
}};

} // namespace

void add_functions_builtins(Library& library) {
    library.add("core", kFunctions);
    library.add(kClasses);
}

} // namespace calf
