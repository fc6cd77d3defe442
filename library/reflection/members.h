#pragma once

#include <vector>

#include "library/reflection/subjects.h"

// The members of a class, as Reflection sees them.
namespace calf::reflection {

// `instance` may be null. Throws a ReflectionException if there is no such property.
PropertySubject property_of(const Class& cls, const Object* instance, const String& name);
// The declared ones without those that are private to an ancestor, and then the instance's dynamic ones.
std::vector<PropertySubject> properties_of(const ClassSubject& subject);

// What the instance's class has in the place of the reflected property. Null if it declares nothing there.
const Property* effective_property(const PropertySubject& subject, const Object& instance);

// Without those that are private to an ancestor, which can only be asked for by name.
std::vector<FunctionSubject> methods_of(const ClassSubject& subject);

// Throws a ReflectionException if there is no such constant.
ClassConstantSubject constant_of(const Class& cls, const String& name);

// These are an access, which is deprecated for a trait. The value is Undef if it is not initialized.
const Value& static_value_of(const Property& property);
void assign_static(const Property& property, Value value);

} // namespace calf::reflection
