#pragma once

#include <string>
#include <string_view>

#include "engine/engine.h"
#include "optimizer/optimizer.h"
#include "runtime/bytecode/declarations.h"

// Opcodes, under the lines of source that they come from.
namespace calf {

std::string list_function(const Function& function, DumpOptions::Stage stage, OptimizerOptions options);
// The functions of a loaded unit that the options pick. Empty if they pick none.
std::string list_unit(const Unit& unit, const DumpOptions& choice, OptimizerOptions options);

} // namespace calf
