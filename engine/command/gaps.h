#pragma once

#include <string>

#include "engine/engine.h"

namespace calf {

// After shut_down(): a sentence if the script has ended on something that PHP has and calf lacks. Otherwise
// empty.
std::string describe_gap(Engine& engine, int exit_status);

} // namespace calf
