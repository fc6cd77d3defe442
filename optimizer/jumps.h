#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Decides branches on constants, and points each jump past the JMPs that it leads to. Leaves dead code.
void thread_jumps(Bytecode& code);

// Turns the JMPs that threaded code with nothing dead in it can do without into NOPs.
void drop_needless_jumps(Bytecode& code);

} // namespace calf
