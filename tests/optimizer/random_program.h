#pragma once

#include <cstdint>
#include <string>

namespace calf {

// A PHP script that always ends, and mixes calls that can move their arguments with every way of leaving an
// expression, a loop or a try block. It prints what its variables hold, and when its objects die.
std::string random_program(uint32_t seed);

} // namespace calf
