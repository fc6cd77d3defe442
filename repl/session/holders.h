#pragma once

#include <string>

#include "runtime/values/value.h"

namespace calf {

// The refcount of what the place holds, and the places that hold it too. For a reference, also those that are
// bound to it.
std::string describe_holders(const Value& place);

} // namespace calf
