#pragma once

#include "runtime/model/class.h"
#include "runtime/values/upcalls.h"

namespace calf {

// What self, parent and static mean in a type.
struct TypeContext {
    const Class* scope = nullptr;
    const Class* called_class = nullptr;
};

// Whether `value`, which is not a reference, has the type as it is.
bool matches_type(const Value& value, const TypeDeclaration& type, TypeContext context);
// Converts `value` in place to one of the scalar types in `mask`, by PHP's rules and with its deprecations.
// Under strict types only an int becomes a float. Null never converts.
bool coerce_scalar(Value& value, TypeMask mask, bool strict_types);

// Each coerces `value` for the store, or throws PHP's TypeError.
void check_property_type(const Property& property, Value& value, bool strict_types);
// True only if that would throw, and do nothing else first.
bool is_plainly_refused(const Property& property, const Value& value, bool strict_types);
std::string describe_property_type_error(const Property& property, const Value& value);
// Before a typed property is bound to `reference`, whose value may be coerced.
void check_property_binding(const Property& property, Reference& reference, bool strict_types);

// Each throws unless null may turn into an array here, as `$x[] = 1` makes it.
void check_array_autovivification(const Property& property);
void check_array_autovivification(const Reference& reference);

} // namespace calf
