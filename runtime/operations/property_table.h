#pragma once

#include "runtime/values/object.h"

namespace calf {

// Declared and dynamic, initialized or not.
size_t count_properties(const Object& object);

// The initialized properties, slots first, under verbatim mangled names. References are kept.
ArrayRef mangled_properties(const Object& object);

} // namespace calf
