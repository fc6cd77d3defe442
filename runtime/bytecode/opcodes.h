#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace calf {

enum class Opcode : uint8_t {
#define OPCODE(name, ...) name,
#include "runtime/bytecode/opcodes.def"
#undef OPCODE
};

// On which edges an opcode defines its result. One that throws defines nothing.
enum class Defines : uint8_t { None, Always, OnJump, OnNext };

// What an opcode does with an operand. One that throws has consumed every temporary that it might.
enum class Use : uint8_t {
    None,
    Read,        // Reads a variable; consumes a temporary.
    Peek,        // Reads a variable; a temporary stays owned.
    ReadOnJump,  // Read on the jump, Peek on the way to the next opcode.
    ReadOnNext,  // The reverse.
    ReadOnThrow, // Peek, unless the opcode throws.
    Send,        // Reads and redefines a variable, which it may move from or, if _EX, make a reference.
    Modify,      // Reads and redefines a variable; consumes a temporary.
    Coerce,      // Reads and redefines a variable; a temporary stays owned.
    Overwrite,   // Redefines a variable and only releases its old value; consumes a temporary.
    Bind,        // As Modify, and the variable is a reference afterwards.
    Define,      // A second result, defined on the same edges as the first.
};

// Whether a temporary in such an operand is consumed on every edge.
constexpr bool always_consumes(Use use) {
    return use == Use::Read || use == Use::Send || use == Use::Modify || use == Use::Overwrite ||
           use == Use::Bind;
}

enum class Flow : uint8_t {
    Next,
    Jump,   // To `target`.
    Branch, // To `target` or the next opcode.
    Switch, // Through a jump table, to `target`, or to the next opcode.
    Match,  // Through a jump table or to `target`.
    Resume, // Through a jump table.
    Stop,
};

// The most that an opcode can do. Each level includes the ones before it.
enum class Effect : uint8_t {
    Pure,
    Reenters,      // May throw, and may run PHP code: a callee, an error handler or a destructor.
    SeesVariables, // May read and write variables by name.
};

struct OpcodeInfo {
    std::string_view name;
    Defines result;
    std::array<Use, 3> operands;
    Flow flow;
    Effect effect;

    constexpr bool can_throw() const { return effect != Effect::Pure; }
    constexpr bool has_target() const {
        return flow != Flow::Next && flow != Flow::Resume && flow != Flow::Stop;
    }
    constexpr bool has_jump_table() const {
        return flow == Flow::Switch || flow == Flow::Match || flow == Flow::Resume;
    }
    constexpr bool can_continue() const {
        return flow == Flow::Next || flow == Flow::Branch || flow == Flow::Switch;
    }
};

inline constexpr std::array kOpcodeInfo = {
#define OPCODE(name, result, op1, op2, op3, flow, effect) \
    OpcodeInfo{#name, Defines::result, {Use::op1, Use::op2, Use::op3}, Flow::flow, Effect::effect},
#include "runtime/bytecode/opcodes.def"
#undef OPCODE
};

constexpr const OpcodeInfo& info(Opcode opcode) {
    return kOpcodeInfo[static_cast<size_t>(opcode)];
}

// A send of one argument, which SEND_UNPACK is not.
constexpr bool is_send(Opcode opcode) {
    return opcode >= Opcode::SEND_VAL && opcode <= Opcode::SEND_VAR_NO_REF_EX;
}

// Of one parameter, which RECV_VARIADIC is not.
constexpr bool is_receive(Opcode opcode) {
    return opcode == Opcode::RECV || opcode == Opcode::RECV_INIT;
}

// Op::flags. opcodes.def says which opcodes take which.
enum OpFlag : uint8_t {
    kMove = 1,
    kByReference = 2,
    kFromCall = 4,
    kNotAPlace = 8,
    kQuiet = 16,
    kEmpty = 32,
    kGlobal = 64,
    kHasNames = 128,
};

// What the next opcode does with a write fetch's place. Typed properties and error texts depend on it.
enum class PlaceUse : uint8_t { Assign, Element, Property, Reference, IncDec };

enum class IncludeKind : uint8_t { Include, IncludeOnce, Require, RequireOnce, Eval };

} // namespace calf
