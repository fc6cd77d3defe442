#pragma once

#include <optional>
#include <string_view>

#include "runtime/model/callable.h"
#include "runtime/model/class.h"

// The rules of method lookup that calls and callable values share.
namespace calf {

// What `scope` means by a method that was found on an object: its own private one, if `found` hides that.
const Function& unshadowed(const Function& found, const Class* scope);

// `object` is null for a static call, and is dropped for a static method.
Callable method_callable(const Function& method, Object* object, const Class& called_class);

// What stands in for a missing or hidden method: __call, a Closure's target for "__invoke", or the method
// of a native object's delegate.
std::optional<Callable> instance_fallback(Object& object, const String& name);
// The same for `Class::name()`: __call if `current_this` is an instance, else __callStatic.
std::optional<Callable> static_fallback(const Class& cls, const String& name, Object* current_this);

// What `$object()` calls.
std::optional<Callable> invocation_of(Object& object);

struct QualifiedName {
    std::string_view class_name;
    std::string_view method;
};
// Splits "Class::method".
std::optional<QualifiedName> split_qualified_name(std::string_view name);

// A global function by a name that may start with a backslash.
const Function* find_function(std::string_view name);
const Function* find_function(const String& name);

} // namespace calf
