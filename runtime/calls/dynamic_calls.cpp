// Resolves the callee of `$value()`.
#include "runtime/calls/methods.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/frame.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

// Unlike `Class::name()` in source, a call through a value never passes the caller's $this on.
Callable resolve_dynamic_static_call(const Class& cls, const String& name) {
    const Frame* caller = user_frame();
    Callable callee =
        resolve_static_call(cls, name, calling_scope(), caller ? caller->this_object() : nullptr);
    if (callee.this_object) {
        throw_error("Non-static method {}::{}() cannot be called statically",
                    callee.function->scope->display_name(),
                    callee.magic_name ? name : *callee.function->name);
    }
    return callee;
}

Callable resolve_string_call(const String& name) {
    if (const Function* function = find_function(name)) return {.function = function};
    const std::optional<QualifiedName> parts = split_qualified_name(name);
    if (!parts) throw_undefined_function(name.c_str());
    return resolve_dynamic_static_call(require_class(parts->class_name), *String::make(parts->method));
}

Callable resolve_array_call(const Array& pair) {
    if (pair.size() != 2) throw_error("Array callback must have exactly two elements");
    if (!pair.contains(0) || !pair.contains(1)) throw_error("Array callback has to contain indices 0 and 1");
    const Value receiver = pair.find_index(0)->deref();
    const Value method = pair.find_index(1)->deref();
    if (!receiver.is_string() && !receiver.is_object()) {
        throw_error("First array member is not a valid class name or object");
    }
    if (!method.is_string()) throw_error("Second array member is not a valid method");
    if (receiver.is_string()) {
        return resolve_dynamic_static_call(require_class(receiver.as_string()), method.as_string());
    }
    return resolve_method_call(receiver.as_object(), method.as_string(), calling_scope());
}

} // namespace

Callable resolve_dynamic_call(const Value& value) {
    const Value callee = value.deref(); // An autoloader could change the variable.
    if (callee.is_string()) return resolve_string_call(callee.as_string());
    if (callee.is_array()) return resolve_array_call(callee.as_array());
    if (!callee.is_object()) throw_error("Value of type {} is not callable", type_name(callee));
    std::optional<Callable> invocation = invocation_of(callee.as_object());
    if (!invocation) throw_error("Object of type {} is not callable", type_name(callee));
    return std::move(*invocation);
}

} // namespace calf
