#pragma once

#include <cstdint>

#include "runtime/bytecode/opcodes.h"

namespace calf {

// This reads like a variable that nothing can write. The last three stand only where a class does.
enum class OperandKind : uint8_t { None, Const, Temporary, Variable, This, Self, Parent, Static };

struct Operand {
    OperandKind kind = OperandKind::None;
    // Into the constants, temporaries or variables. For the $this of an inlined call: its distance from the
    // frame's own, in slots.
    uint32_t index = 0;

    bool is_none() const { return kind == OperandKind::None; }
    bool is_const() const { return kind == OperandKind::Const; }
    bool is_temporary() const { return kind == OperandKind::Temporary; }
    bool is_variable() const { return kind == OperandKind::Variable; }
    bool operator==(const Operand&) const = default;
};

inline constexpr uint32_t kNoHandler = UINT32_MAX;
inline constexpr uint32_t kNoType = UINT32_MAX;

struct Op {
    Opcode opcode = Opcode::NOP;
    uint8_t flags = 0;
    Operand result; // A temporary, or none.
    Operand op1;
    Operand op2;
    Operand op3;
    uint32_t extended = 0;
    uint32_t target = 0;           // The index of an op.
    uint32_t handler = kNoHandler; // Where an exception from this op goes.
    uint32_t line = 0;
    uint32_t type = kNoType; // For dumps: the inferred type of its result, or else of op1 afterwards.

    bool operator==(const Op&) const = default;
};

// Whether the op puts one argument at position `extended` of the call op3.
inline bool sends_by_position(const Op& op) {
    return has_trait(op.opcode, trait::Sends) && op.op2.is_none();
}

// The same, or a named argument that waits there until the call starts.
inline bool fills_argument_slot(const Op& op) {
    return has_trait(op.opcode, trait::Sends) && (op.op2.is_none() || (op.flags & kHasNames) != 0);
}

} // namespace calf
