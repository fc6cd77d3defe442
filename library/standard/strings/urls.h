#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/value.h"

namespace calf {

// As PHP's function: false if the URL is malformed, and by default an array of its components.
Value parse_url(std::string_view url, int64_t component = -1);

} // namespace calf
