#pragma once

#include "cli/options.h"

namespace calf {

// Those of the ini file, and then those of -d. As in php, one that is unknown or malformed does not stop the
// run. Gives the extensions that they name.
std::vector<std::string> apply_settings(Engine& engine, const CommandLine& line);

} // namespace calf
