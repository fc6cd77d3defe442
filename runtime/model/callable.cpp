#include "runtime/model/callable.h"

#include "runtime/errors/errors.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"

namespace calf {

Value Callable::attempt(std::span<Value> arguments, const Array* more) const {
    return runtime().executor->call(*this, arguments, more);
}

Value Callable::call_for_reference(std::span<Value> arguments) const {
    Value result = attempt(arguments);
    check_pending();
    return result;
}

[[gnu::flatten]] Value Callable::call(std::span<Value> arguments) const {
    return call_for_reference(arguments).unwrapped();
}

Value Callable::apply(const Array& arguments) const {
    Value result = attempt({}, &arguments);
    check_pending();
    return std::move(result).unwrapped();
}

Callable bound_method(Object& object, std::string_view lowercase_name) {
    const Function& method = **object.cls().methods.find(lowercase_name);
    if (method.modifiers.is_static) return {.function = &method, .called_class = &object.cls()};
    return bound_method(object, method);
}

} // namespace calf
