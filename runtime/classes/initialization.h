#pragma once

#include <string_view>

#include "runtime/model/class.h"

namespace calf {

// Evaluates the constant if this is its first use. There is no check of visibility.
const Value& value_of(const ClassConstant& constant);
void evaluate_constants(const Class& cls);

// As class_constant(), for constant() and constant expressions, whose errors name the class as it was
// written and which detect a constant that needs itself.
const Value& class_constant_as_written(const Class& cls, std::string_view written_class, const String& name,
                                       const Class* scope);

// What the property starts as: Undef if it is typed and has no default.
Value initial_value_of(const Property& property);

// The value of a constant expression, evaluated in `scope`.
Value evaluate(const Initializer& initializer, const Class* scope);

} // namespace calf
