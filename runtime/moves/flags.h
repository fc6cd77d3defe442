#pragma once

#include "runtime/bytecode/opcodes.h"

namespace calf {

constexpr bool sends_variable(Opcode opcode) {
    return opcode == Opcode::SEND_VAR || opcode == Opcode::SEND_VAR_EX;
}

} // namespace calf
