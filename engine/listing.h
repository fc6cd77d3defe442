#pragma once

#include <string>

#include "optimizer/optimizer.h"
#include "runtime/bytecode/declarations.h"

namespace calf {

// Each function of a loaded unit, before and after the optimizer.
std::string list_unit(const Unit& unit, OptimizerOptions options);

} // namespace calf
