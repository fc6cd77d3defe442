#pragma once

#include <string>
#include <vector>

namespace calf {

// $argv, $argc, $_SERVER and their kin, as PHP's command line sets them.
void set_superglobals(const std::vector<std::string>& arguments);

} // namespace calf
