#pragma once

#include <string_view>

#include "runtime/errors/missing.h"

namespace calf {

// For a name that calf does not know: the extension in which PHP has it, or nothing if PHP lacks it too.
std::string_view extension_left_out(Missing kind, std::string_view name);

} // namespace calf
