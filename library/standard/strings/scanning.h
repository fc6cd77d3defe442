#pragma once

#include <span>
#include <string_view>

#include "runtime/values/value.h"

namespace calf {

// As sscanf(). `variables` are the references that the script passed, if any.
Value scan_formatted(std::string_view input, std::string_view format, std::span<Value> variables);

} // namespace calf
