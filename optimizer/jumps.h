#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Decides branches on constants, points each jump past the JMPs that it leads to, and makes a JMP to a RETURN
// that RETURN. Leaves dead code.
void thread_jumps(Bytecode& code);

// Turns the JMPs that threaded code with nothing dead in it can do without into NOPs.
void drop_needless_jumps(Bytecode& code);

} // namespace calf
