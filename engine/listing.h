#pragma once

#include <string>
#include <string_view>

#include "optimizer/optimizer.h"
#include "runtime/bytecode/declarations.h"

namespace calf {

// The function, before and after the optimizer.
std::string list_function(const Function& function, std::string_view title, OptimizerOptions options);
// Each function of a loaded unit, before and after the optimizer.
std::string list_unit(const Unit& unit, OptimizerOptions options);

} // namespace calf
