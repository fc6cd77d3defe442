#pragma once

#include "runtime/model/upcalls.h"

namespace calf {

// Finding what a call means. resolve_callable() belongs here too.

// Whether resolve_callable() would succeed, without its deprecations.
bool is_callable(const Value& value);
// Resolves the callee of `$value()`, and throws as that does.
Callable resolve_dynamic_call(const Value& value);
// Resolves `$object->name()` and `Class::name()` from `scope`, and throws as those do. `current_this` is the
// caller's $this, if any. A static method's called class is `cls`; the VM forwards for self:: and parent::.
Callable resolve_method_call(Object& object, const String& name, const Class* scope);
Callable resolve_static_call(const Class& cls, const String& name, const Class* scope, Object* current_this);

} // namespace calf
