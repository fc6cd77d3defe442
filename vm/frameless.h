#pragma once

#include <cstdint>

#include "vm/instruction.h"

namespace calf {

// Null if the built-in has no twin for that many arguments.
FramelessFunction find_frameless(const Function& builtin, uint32_t argument_count);

} // namespace calf
