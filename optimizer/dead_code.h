#pragma once

#include <cstdint>
#include <span>

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Deletes NOPs, the ops that cannot be reached, and the handlers and resume points that only those used.
void remove_dead_code(Bytecode& code);

// Deletes NOPs only.
void remove_nops(Bytecode& code);

// After ops were deleted or inserted: makes each jump and handler lead to `new_index[its target]`.
void renumber_targets(Bytecode& code, std::span<const uint32_t> new_index);

} // namespace calf
