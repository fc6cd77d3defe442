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

// Whatever else a pass or the VM asks about a kind of opcode.
namespace trait {
enum OpcodeTrait : uint32_t {
    Plain = 0,
    Binary = 1 << 0,  // `op1 OP op2`, where either operand may be a constant.
    Bitwise = 1 << 1, // Works byte by byte on two strings.
    Scalar = 1 << 2,  // Usually gives a number or a bool, so the variable that gets it rarely held a count.
    HoldsConstant = 1 << 3, // Needs no cache, so its instruction keeps its first constant operand there.
    NoInstruction = 1 << 4, // The VM has nothing to run for it.
    OptionalResult = 1 << 5,
    GivesPlace = 1 << 6,     // A write fetch. The next op must use its result before any other code runs.
    InsideOp1 = 1 << 7,      // That place lies in the value of op1.
    GivesReference = 1 << 8, // May do so even without kByReference.
    WritesProperty = 1 << 9, // Of the object in op1.
    ReadsProperty = 1 << 10, // Before it writes it, and so warns if op1 is undefined.
    StartsCall = 1 << 11,
    Sends = 1 << 12,        // One argument, which SEND_UNPACK does not.
    AsksCallee = 1 << 13,   // Whether it takes a reference.
    PreparesCall = 1 << 14, // Stands among the sends, and is not one.
    MakesCall = 1 << 15,
    DropsCall = 1 << 16, // Ends a call without making it.
    Receives = 1 << 17,  // One parameter, which RECV_VARIADIC does not.
    Returns = 1 << 18,
    HasKey = 1 << 19,   // Of an array, in op2.
    Inlines = 1 << 20,  // Its fast handlers run no PHP code, and see nothing of their frame but its slots.
    Compares = 1 << 21, // Gives a bool for the equality or order of op1 and op2.
};
} // namespace trait

struct OpcodeInfo {
    std::string_view name;
    Defines result;
    std::array<Use, 3> operands;
    Flow flow;
    Effect effect;
    uint32_t traits;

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

inline constexpr std::array kOpcodeInfo = [] {
    using namespace trait;
    return std::array{
#define OPCODE(name, result, op1, op2, op3, flow, effect, traits) \
    OpcodeInfo{#name, Defines::result, {Use::op1, Use::op2, Use::op3}, Flow::flow, Effect::effect, traits},
#include "runtime/bytecode/opcodes.def"
#undef OPCODE
    };
}();

constexpr const OpcodeInfo& info(Opcode opcode) {
    return kOpcodeInfo[static_cast<size_t>(opcode)];
}

// Whether the opcode has one of these traits.
constexpr bool has_trait(Opcode opcode, uint32_t traits) {
    return (info(opcode).traits & traits) != 0;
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

// "include", "require_once", "eval" and so on.
constexpr std::string_view keyword_of(IncludeKind kind) {
    constexpr std::array kKeywords = {"include", "include_once", "require", "require_once", "eval"};
    return kKeywords[static_cast<size_t>(kind)];
}

} // namespace calf
