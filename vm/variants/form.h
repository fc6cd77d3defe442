#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/bytecode/opcodes.h"
#include "runtime/values/heap_cell.h"

namespace calf {

// What a form knows of where an operand is.
enum class Shape : uint8_t {
    Any, // The handler looks at the kind, or does not care.
    None,
    Const,
    Temporary,
    Variable,
    Unowned, // A variable or $this.
    Slot,    // A temporary, a variable or $this.
    This,    // $this in a method, whose class has the property.
    Class,   // A class's name, self, parent or static.
    Carried, // The result of the variant's previous instruction, still in a register and holding no count.
};

// What becomes of the result. The instruction that is fused in stays in the code, so the general path and
// jumps to it need not know.
enum class Fusion : uint8_t { None, Assign, JumpIfFalse, JumpIfTrue, Return, Carry };

// The types that a form expects of op1 and op2. Undef stands for any.
struct Types {
    Type op1 = Type::Undef;
    Type op2 = Type::Undef;

    constexpr bool operator==(const Types&) const = default;
};

// How a DO makes its call.
enum class CallMode : uint8_t {
    Plain,
    InGenerator,
    Warming,   // It counts its calls: see hot_calls.h.
    Linked,    // See bound_calls.h.
    Frameless, // Through a built-in's twin. Its op2 stands for a sole argument.
};

inline constexpr uint8_t kAnyCount = UINT8_MAX;

// What a fast handler may assume of its instruction. Each is one instantiation of a template in fast/.
struct Form {
    Opcode opcode = Opcode::NOP;
    Shape op1 = Shape::Any;
    Shape op2 = Shape::Any;
    Shape op3 = Shape::Any;
    Types types;
    Fusion fusion = Fusion::None;
    Opcode operation = Opcode::NOP; // For compound assignments: the binary opcode. NOP stands for any.
    uint8_t count = kAnyCount;      // A DO's arguments, or the variables that a RETURN releases.
    bool moves = false;             // For the SENDs.
    bool has_no_result = false;
    CallMode call_mode = CallMode::Plain;

    constexpr bool operator==(const Form&) const = default;
};

// What one dispatch runs: an instruction, and perhaps the one or two after it. After a JMP comes its target,
// which must expect no types.
struct Variant {
    static constexpr size_t kLongest = 3;

    Form forms[kLongest];
    uint8_t length = 1;
    uint8_t with_same_first = 1; // How many variants, from this one on, start with the same form.
};

} // namespace calf
