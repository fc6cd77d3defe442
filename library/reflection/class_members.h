#pragma once

#include <optional>

#include "library/reflection/subjects.h"

// The methods of ReflectionClass that list and look up members.
namespace calf::reflection {

using Filter = std::optional<int64_t>;

Value get_constructor(const ClassSubject& self);
bool has_method(const ClassSubject& self, std::string_view name);
ObjectRef get_method(const ClassSubject& self, std::string_view name);
ArrayRef get_methods(const ClassSubject& self, Filter filter);

bool class_has_property(const ClassSubject& self, const String& name);
ObjectRef get_property(const ClassSubject& self, const String& name);
ArrayRef get_properties(const ClassSubject& self, Filter filter);
ArrayRef get_static_properties(const ClassSubject& self);
Value get_static_property_value(const ClassSubject& self, const String& name, const Value& fallback);
void set_static_property_value(const ClassSubject& self, const String& name, const Value& value);
ArrayRef get_default_properties(const ClassSubject& self);

bool has_constant(const ClassSubject& self, const String& name);
ArrayRef get_constants(const ClassSubject& self, Filter filter);
Value get_constant(const ClassSubject& self, const String& name);
ArrayRef get_reflection_constants(const ClassSubject& self, Filter filter);
Value get_reflection_constant(const ClassSubject& self, const String& name);

} // namespace calf::reflection
