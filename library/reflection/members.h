#pragma once

#include <vector>

#include "library/reflection/subjects.h"

// The members of a class, as Reflection sees them.
namespace calf::reflection {

// `instance` may be null. Throws a ReflectionException if there is no such property.
PropertySubject property_of(const Class& cls, const Object* instance, const String& name);
// The declared ones without those that are private to an ancestor, and then the instance's dynamic ones.
std::vector<PropertySubject> properties_of(const ClassSubject& subject);

// An ancestor's private method can be asked for by name, but no list has it.
inline bool is_listed(const Function& method, const Class& cls) {
    return method.modifiers.visibility != Visibility::Private || method.scope == &cls;
}

// Undef if it is not initialized.
const Value& static_value_of(const Property& property);
void assign_static(const Property& property, Value value);

} // namespace calf::reflection
