#include "runtime/model/callable.h"

#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"

namespace calf {

Value Callable::call(std::span<Value> arguments) const {
    Value result = runtime().executor->call(*this, arguments, nullptr);
    if (result.is_reference()) result = result.deref();
    return result;
}

Value Callable::apply(const Array& arguments) const {
    Value result = runtime().executor->call(*this, {}, &arguments);
    if (result.is_reference()) result = result.deref();
    return result;
}

Value Callable::call_for_reference(std::span<Value> arguments) const {
    return runtime().executor->call(*this, arguments, nullptr);
}

Callable bound_method(Object& object, std::string_view lowercase_name) {
    const Function& method = **object.cls().methods.find(lowercase_name);
    if (method.modifiers.is_static) return {.function = &method, .called_class = &object.cls()};
    return bound_method(object, method);
}

} // namespace calf
