#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "runtime/execution/function.h"
#include "runtime/values/object.h"

namespace calf {

// Something that can be called, resolved once and called any number of times.
struct Callable {
    const Function* function = nullptr;
    ObjectRef this_object;
    const Class* called_class = nullptr; // If there is no this_object.
    ObjectRef closure;                   // Holds the captured and static variables.
    StringRef magic_name;                // Set when `function` is __call or __callStatic, standing in.

    // Moves from the arguments. One that is a reference is passed as one if the parameter takes it so.
    // The result is never a reference.
    Value call(std::span<Value> arguments) const;
    // As call_user_func_array(): string keys are names.
    Value apply(const Array& arguments) const;
    // As call(), but a function that returns by reference gives that reference.
    Value call_for_reference(std::span<Value> arguments) const;

    template <typename... Arguments>
    Value operator()(Arguments&&... arguments) const {
        std::array<Value, sizeof...(Arguments)> values{Value(std::forward<Arguments>(arguments))...};
        return call(values);
    }

    void visit_children(ChildVisitor& visitor) {
        visitor.visit(this_object);
        visitor.visit(closure);
    }
};

inline Callable bound_method(Object& object, const Function& method) {
    return {.function = &method, .this_object = object};
}

// The method of that lowercase name, which must exist, whatever its visibility.
Callable bound_method(Object& object, std::string_view lowercase_name);

// Resolves a PHP callable as is_callable() does for the running code. On failure, `why` gets the end of
// PHP's message, such as `function "f" not found or invalid function name`.
std::optional<Callable> resolve_callable(const Value& value, std::string* why = nullptr);
// Whether resolve_callable() would succeed, without its deprecations.
bool is_callable(const Value& value);
// Resolves the callee of `$value()`, and throws as that does.
Callable resolve_dynamic_call(const Value& value);
// Resolves `$object->name()` and `Class::name()` from `scope`, and throws as those do. `current_this` is the
// caller's $this, if any. A static method's called class is `cls`; the VM forwards for self:: and parent::.
Callable resolve_method_call(Object& object, const String& name, const Class* scope);
Callable resolve_static_call(const Class& cls, const String& name, const Class* scope, Object* current_this);

// The value of a constant expression, evaluated in `scope`.
Value evaluate(const Initializer& initializer, const Class* scope);

} // namespace calf
