#pragma once

#include <string>

#include "runtime/bytecode/declarations.h"

namespace calf {

// Each function of a loaded unit, before and after the optimizer.
std::string list_unit(const Unit& unit);

} // namespace calf
