#pragma once

#include "runtime/bytecode/opcodes.h"

// What the optimizer tells the VM about the moves that are decided at run time. These share their bits with
// flags that other opcodes take.
namespace calf {

// On a SEND of a variable: nothing reads it once the call has started. On an operator: nothing reads op1
// again.
inline constexpr OpFlag kLastUse = kHasNames;
// On a DO: the callee runs no unknown code, and touches no property or global.
inline constexpr OpFlag kSelfContained = kEmpty;

constexpr bool ends_call(Opcode opcode) {
    return opcode == Opcode::DO_FCALL || opcode == Opcode::DO_UCALL || opcode == Opcode::DO_ICALL;
}

constexpr bool sends_variable(Opcode opcode) {
    return opcode == Opcode::SEND_VAR || opcode == Opcode::SEND_VAR_EX;
}

} // namespace calf
