#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "runtime/model/function.h"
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
    // The same, but what the callee throws stays pending, and the result is then null. `more` is as
    // apply()'s.
    Value attempt(std::span<Value> arguments, const Array* more = nullptr) const;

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

} // namespace calf
