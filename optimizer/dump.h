#pragma once

#include <functional>
#include <string>

#include "runtime/bytecode/bytecode.h"

namespace calf {

// One line for each op, as in `0003 T2 = ADD CV0($a) int(1)`, and then the handlers and live ranges.
// T is a temporary and F the frame of a pending call. They are numbered from the last variable on, and by
// their slots once the frame is laid out.
// What `heading_for` gives stands above each run of ops from one line of the source.
using LineHeading = std::function<std::string(uint32_t line)>;
std::string dump(const Bytecode& code, const LineHeading& heading_for = nullptr);

} // namespace calf
