#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Gives a table to each `switch` and `match` whose cases inline_known_constants() has made literals. The
// comparisons stay, for a subject of another type.
void add_jump_tables(Bytecode& code);

} // namespace calf
