#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "runtime/bytecode/opcodes.h"

// The specialised handlers. Each Variant is one instantiation of a template in fast/, and one case of the
// dispatch loop. An op that matches none, and any case that a fast handler declines, goes to general/.
namespace calf {

// What a variant knows of an operand.
enum class Shape : uint8_t {
    Any, // The handler looks at the kind, or does not care.
    None,
    Const,
    Temporary,
    Variable,
    Slot, // A temporary, a variable or $this.
    This, // $this in a method, whose class has the property.
};

// The fast path also does the work of the next instruction, and skips it. That instruction stays in the
// code, so the general path need not know.
enum class Fusion : uint8_t { None, Assign, JumpIfFalse, JumpIfTrue, Return };

struct Variant {
    Opcode opcode = Opcode::NOP;
    Shape op1 = Shape::Any;
    Shape op2 = Shape::Any;
    Shape op3 = Shape::Any;
    Fusion fusion = Fusion::None;
    Opcode operation = Opcode::NOP; // For ASSIGN_OP and ASSIGN_OBJ_OP: the binary opcode.
    bool moves = false;             // For the SENDs, the DOs and ASSIGN.
    bool in_generator = false;      // For the DOs.
    bool is_linked = false;         // For DO_UCALL: see bound_calls.h.
};

inline constexpr size_t kMaxVariants = 512;

struct VariantTable {
    std::array<Variant, kMaxVariants> entries{};
    size_t size = 3; // The general handler, halt and unwind come first.
    // The variants of an opcode stand together, the more specific ones first.
    std::array<uint16_t, kOpcodeInfo.size()> first{};

    using Shapes = std::initializer_list<Shape>;
    using Fusions = std::initializer_list<Fusion>;

    constexpr void add(Variant variant) {
        uint16_t& start = first[static_cast<size_t>(variant.opcode)];
        if (start == 0) start = static_cast<uint16_t>(size);
        entries[size++] = variant;
    }

    // Every combination, but for two constants, which the compiler folds.
    constexpr void add(Variant base, Shapes firsts, Shapes seconds = {Shape::Any},
                       Shapes thirds = {Shape::Any}, Fusions fusions = {Fusion::None}) {
        for (const Fusion fusion : fusions) {
            for (const Shape op1 : firsts) {
                for (const Shape op2 : seconds) {
                    if (op1 == Shape::Const && op2 == Shape::Const) continue;
                    for (const Shape op3 : thirds) {
                        add({base.opcode, op1, op2, op3, fusion, base.operation, base.moves,
                             base.in_generator});
                    }
                }
            }
        }
    }
};

inline constexpr VariantTable kVariants = [] {
    using enum Opcode;
    using enum Shape;
    VariantTable table;
    const VariantTable::Shapes any = {Any};
    const VariantTable::Shapes readable = {Slot, Const};
    const VariantTable::Shapes owned_or_not = {Temporary, Slot, Const};
    const VariantTable::Shapes objects = {This, Temporary, Slot};
    const VariantTable::Fusions stores = {Fusion::Assign, Fusion::None};
    const VariantTable::Fusions jumps = {Fusion::JumpIfFalse, Fusion::JumpIfTrue, Fusion::None};

    for (const Opcode opcode : {ADD, SUB, MUL, DIV, MOD, SL, SR, BW_OR, BW_AND, BW_XOR}) {
        table.add({opcode}, readable, readable, any, stores);
    }
    for (const Opcode opcode : {IS_SMALLER, IS_SMALLER_OR_EQUAL}) {
        table.add({opcode}, readable, readable, any, jumps);
    }
    for (const Opcode opcode : {IS_IDENTICAL, IS_NOT_IDENTICAL, IS_EQUAL, IS_NOT_EQUAL}) {
        table.add({opcode}, readable, readable, any, jumps);
    }
    for (const Opcode opcode : {CASE, CASE_STRICT}) {
        table.add({opcode}, {Slot}, {Const}, any, {Fusion::JumpIfTrue, Fusion::None});
    }
    for (const Opcode opcode : {TYPE_CHECK, INSTANCEOF, ISSET_ISEMPTY_CV}) {
        table.add({opcode}, {Slot}, any, any, jumps);
    }
    table.add({ISSET_ISEMPTY_DIM_OBJ}, readable, readable, any, jumps);
    table.add({ARRAY_KEY_EXISTS}, any, any, any, jumps);
    for (const Opcode opcode : {JMPZ, JMPNZ, JMPZ_EX, JMPNZ_EX, BOOL, BOOL_NOT, STRLEN, COUNT, COALESCE}) {
        table.add({opcode}, {Temporary, Slot});
    }
    for (const Opcode opcode : {PRE_INC, PRE_DEC, POST_INC, POST_DEC}) {
        table.add({opcode}, {Variable, Temporary});
    }

    table.add({QM_ASSIGN}, owned_or_not);
    table.add({ASSIGN}, {Variable}, owned_or_not);
    table.add({.opcode = ASSIGN, .moves = true}, {Variable}, {Slot});
    for (const Opcode operation : {ADD, SUB, MUL, DIV, BW_OR, BW_AND, BW_XOR, CONCAT}) {
        table.add({.opcode = ASSIGN_OP, .operation = operation}, {Variable}, readable);
    }

    table.add({FETCH_DIM_R}, {Temporary, Slot, Const}, readable, any, stores);
    table.add({FETCH_DIM_IS}, any, any);
    table.add({FETCH_LIST_R}, {Slot}, {Const}, any, stores);
    table.add({FETCH_DIM_W}, {Variable, Temporary}, readable);
    table.add({FETCH_DIM_RW}, {Variable, Temporary}, readable);
    table.add({ASSIGN_DIM}, {Variable, Temporary}, {None, Slot, Const}, owned_or_not);
    table.add({ASSIGN_DIM_OP}, {Variable, Temporary}, readable);
    table.add({ADD_ARRAY_ELEMENT}, owned_or_not, {None, Any});

    table.add({FETCH_OBJ_R}, objects, {Const}, any, stores);
    for (const Opcode opcode :
         {FETCH_OBJ_IS, FETCH_OBJ_W, FETCH_OBJ_RW, FETCH_OBJ_UNSET, INCDEC_OBJ, ASSIGN_OBJ_OP}) {
        table.add({opcode}, objects, {Const});
    }
    table.add({ISSET_ISEMPTY_PROP_OBJ}, objects, {Const});
    table.add({ASSIGN_OBJ}, objects, {Const}, owned_or_not);
    for (const Opcode opcode :
         {FETCH_STATIC_PROP_R, FETCH_STATIC_PROP_IS, FETCH_STATIC_PROP_W, ASSIGN_STATIC_PROP}) {
        table.add({opcode}, any, {Const});
    }

    table.add({INIT_METHOD_CALL}, {This, Temporary, Slot}, {Const});
    table.add({INIT_STATIC_METHOD_CALL}, any, {Const});
    table.add({SEND_VAL}, owned_or_not);
    table.add({SEND_VAL_EX}, owned_or_not, {None});
    for (const bool moves : {true, false}) {
        table.add({.opcode = SEND_VAR, .moves = moves});
    }
    for (const bool moves : {true, false}) {
        table.add({.opcode = SEND_VAR_EX, .op2 = None, .moves = moves});
    }
    for (const Opcode opcode : {SEND_REF, SEND_VAR_NO_REF_EX, CHECK_FUNC_ARG}) {
        table.add({.opcode = opcode, .op2 = None});
    }
    for (const Opcode opcode : {DO_FCALL, DO_ICALL}) {
        for (const bool moves : {false, true}) {
            table.add({.opcode = opcode, .moves = moves, .in_generator = true});
            table.add({.opcode = opcode, .moves = moves});
        }
    }
    for (const Shape self : {Slot, None}) {
        for (const bool moves : {false, true}) {
            table.add({.opcode = DO_UCALL, .op2 = self, .moves = moves, .in_generator = true});
            table.add({.opcode = DO_UCALL, .op2 = self, .moves = moves});
            table.add({.opcode = DO_UCALL, .op2 = self, .moves = moves, .is_linked = true});
        }
    }
    table.add({RETURN}, {Temporary, Variable, Any});
    table.add({FE_FETCH_R}, any, {None, Any}, any, stores);
    table.add({FREE}, {Temporary});
    table.add({.opcode = VERIFY_RETURN_TYPE, .op1 = Temporary, .fusion = Fusion::Return});
    table.add({VERIFY_RETURN_TYPE}, {Slot});

    for (const Opcode opcode : {JMP,
                                JMP_SET,
                                JMP_NULL,
                                JMP_PASSED,
                                SWITCH_LONG,
                                SWITCH_STRING,
                                MATCH,
                                FE_RESET_R,
                                CONCAT,
                                ROPE_INIT,
                                CAST,
                                SPACESHIP,
                                INIT_ARRAY,
                                FETCH_CONSTANT,
                                FETCH_CLASS_CONSTANT,
                                INIT_FCALL_BY_NAME,
                                INIT_DYNAMIC_CALL,
                                NEW,
                                RECV,
                                RECV_INIT,
                                BIND_CAPTURED,
                                YIELD}) {
        table.add({opcode});
    }
    return table;
}();

} // namespace calf
