#pragma once

#include <array>
#include <cstdint>

#include "runtime/bytecode/bytecode.h"

// Questions about one op, answered from the opcode table.
namespace calf {

// Stands for no op, block, definition or other index.
inline constexpr uint32_t kNoIndex = UINT32_MAX;

struct OperandUse {
    Operand operand;
    Use use;
};

inline std::array<OperandUse, 3> operands_of(const Op& op) {
    const std::array<Use, 3>& uses = info(op.opcode).operands;
    return {{{op.op1, uses[0]}, {op.op2, uses[1]}, {op.op3, uses[2]}}};
}

// The result and the second result. Either may be none.
inline std::array<Operand, 2> results_of(const Op& op) {
    return {op.result, info(op.opcode).operands[1] == Use::Define ? op.op2 : Operand{}};
}

// The handler whose region the op is in. A TRY opens its own handler's region.
inline uint32_t region_of(const Op& op) {
    return op.opcode == Opcode::TRY ? op.extended : op.handler;
}

// Whether the op puts one argument at position `extended` of the call op3.
inline bool sends_by_position(const Op& op) {
    switch (op.opcode) {
    case Opcode::SEND_VAL:
    case Opcode::SEND_VAL_EX:
    case Opcode::SEND_VAR:
    case Opcode::SEND_VAR_EX:
    case Opcode::SEND_REF:
    case Opcode::SEND_VAR_NO_REF_EX:
        return op.op2.is_none();
    default:
        return false;
    }
}

// Whether the opcode gives a place, which the next op must use before any other code runs.
inline bool is_write_fetch(Opcode opcode) {
    switch (opcode) {
    case Opcode::FETCH_W:
    case Opcode::FETCH_RW:
    case Opcode::FETCH_UNSET:
    case Opcode::FETCH_DIM_W:
    case Opcode::FETCH_DIM_RW:
    case Opcode::FETCH_DIM_UNSET:
    case Opcode::FETCH_OBJ_W:
    case Opcode::FETCH_OBJ_RW:
    case Opcode::FETCH_OBJ_UNSET:
    case Opcode::FETCH_STATIC_PROP_W:
    case Opcode::FETCH_STATIC_PROP_RW:
    case Opcode::FETCH_STATIC_PROP_UNSET:
        return true;
    default:
        return false;
    }
}

// Replaces an op by one with no operands, at the same line and under the same handler.
inline void replace_op(Op& op, Opcode opcode) {
    op = Op{.opcode = opcode, .target = op.target, .handler = op.handler, .line = op.line};
}

} // namespace calf
