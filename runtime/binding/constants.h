#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/values/value.h"

// Global constants. The namespace in a name is compared in any case, and the rest exactly.
namespace calf {

// Null if it is not defined. The address stays good, and the value never changes.
const Value* find_constant(std::string_view name);
// Warns and returns false if it is defined already.
bool define_constant(std::string_view name, Value value);
// In no order, and with repeats.
std::vector<std::string> defined_constant_names();

} // namespace calf
