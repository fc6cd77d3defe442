#pragma once

#include "runtime/values/object.h"

namespace calf {

// (array) and (object), which unlike the other conversions know about closures and stdClass.

ArrayRef to_array(const Value& value);
ObjectRef to_object(const Value& value);

} // namespace calf
