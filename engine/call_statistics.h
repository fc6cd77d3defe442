#pragma once

#include <string>

namespace calf {

// A table of the INIT, SEND and DO ops in the functions that have run, before and after the optimizer.
std::string describe_call_statistics();

} // namespace calf
