#pragma once

#include "runtime/values/string.h"

namespace calf {

// The name in lowercase, as tables of functions and methods have it. Recent ones cost no folding or hashing.
StringRef folded_name(const String& name);

} // namespace calf
