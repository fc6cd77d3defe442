#pragma once

#include <string>

#include "runtime/bytecode/bytecode.h"

namespace calf {

// One line for each op, as in `0003 T2 = ADD CV0($a) int(1)`, and then the handlers and live ranges.
// T is a temporary and F the frame of a pending call. They are numbered from the last variable on, and by
// their slots once the frame is laid out.
std::string dump(const Bytecode& code);

} // namespace calf
