#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/values/array.h"

namespace calf {

// As sprintf(). `leading_arguments` counts the running function's arguments before the values, the format
// included (1 for sprintf, 2 for fprintf), for the error that says how many are required.
StringRef format_values(std::string_view format, std::span<const Value> values, uint32_t leading_arguments);

// As vsprintf().
StringRef format_array(std::string_view format, const Array& values);

} // namespace calf
