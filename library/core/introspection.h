#pragma once

#include "runtime/values/object.h"

namespace calf {

// As get_mangled_object_vars(): every property under its mangled name, with numeric names as int keys.
ArrayRef members_of(const Object& object);

StringRef spl_object_hash(Object& object);

} // namespace calf
