#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

// The last pass. From ownership alone, it sets the temporaries' slots, the slot count, the live ranges and
// what each handler keeps.
void lay_out_frame(Bytecode& code);

} // namespace calf
