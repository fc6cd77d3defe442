#pragma once

#include "runtime/classes/class.h"

namespace calf {

// Evaluates the constant if this is its first use. There is no check of visibility.
const Value& value_of(const ClassConstant& constant);
void evaluate_constants(const Class& cls);

// What the property starts as: Undef if it is typed and has no default.
Value initial_value_of(const Property& property);

} // namespace calf
