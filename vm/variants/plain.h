#pragma once

#include "vm/variants/table.h"

// The variants that expect no types and run one instruction. An instruction that fits none, and any case that
// a fast handler declines, goes to general/.
namespace calf::variants {

using enum Opcode;
using enum Shape;

inline constexpr Choices<Shape> kReadable = {Slot, Const};
inline constexpr Choices<Shape> kTransferable = {Temporary, Unowned, Const};
inline constexpr Choices<Shape> kPlaces = {Variable, Temporary};
inline constexpr Choices<Shape> kObjects = {This, Temporary, Unowned};
inline constexpr Choices<Shape> kClasses = {Class, Slot};
inline constexpr Choices<Fusion> kStores = {Fusion::Assign, Fusion::None};
inline constexpr Choices<Fusion> kJumps = {Fusion::JumpIfFalse, Fusion::JumpIfTrue, Fusion::None};
inline constexpr Choices<bool> kEither = {false, true};

constexpr void add_plain_operators(VariantList& list) {
    list.add({.opcodes = {ADD, SUB, MUL, DIV}, .op1 = kReadable, .op2 = kReadable, .fusions = kStores});
    list.add(
        {.opcodes = {MOD, SL, SR, BW_OR, BW_AND, BW_XOR, POW, BW_NOT, SPACESHIP, CAST, CONCAT, ROPE_INIT}});
    list.add(
        {.opcodes = {IS_SMALLER, IS_SMALLER_OR_EQUAL, IS_IDENTICAL, IS_NOT_IDENTICAL, IS_EQUAL, IS_NOT_EQUAL},
         .op1 = kReadable,
         .op2 = kReadable,
         .fusions = kJumps});
    list.add({.opcodes = {CASE, CASE_STRICT},
              .op1 = {Slot},
              .op2 = {Const},
              .fusions = {Fusion::JumpIfTrue, Fusion::None}});
    list.add({.opcodes = {TYPE_CHECK, INSTANCEOF, ISSET_ISEMPTY_CV}, .op1 = {Slot}, .fusions = kJumps});
    list.add({.opcodes = {BOOL, BOOL_NOT, STRLEN, COUNT}, .op1 = {Temporary, Unowned}});
}

constexpr void add_plain_variables(VariantList& list) {
    list.add({.opcodes = {QM_ASSIGN}, .op1 = kTransferable});
    list.add({.opcodes = {ASSIGN}, .op1 = {Variable}, .op2 = kTransferable});
    list.add({.opcodes = {ASSIGN}, .op1 = {Temporary}, .op2 = {Any}});
    list.add({.opcodes = {ASSIGN_REF}, .op1 = {Variable}, .has_no_result = true});
    list.add({.opcodes = {ASSIGN_OP}, .op1 = kPlaces, .op2 = kReadable});
    list.add({.opcodes = {PRE_INC, PRE_DEC, POST_INC, POST_DEC}, .op1 = kPlaces});
    list.add({.opcodes = {FREE, COPY_TMP}, .op1 = {Temporary}});
    list.add({.opcodes = {FETCH_R, FETCH_IS, FETCH_W, FETCH_RW, UNSET_CV, FETCH_CONSTANT, ECHO}});
    list.add({.opcodes = {FETCH_CLASS_CONSTANT}, .op1 = kClasses});
    list.add({.opcodes = {FETCH_CLASS_NAME}, .op1 = {Class, Unowned}});
    list.add({.opcodes = {BIND_CAPTURED, BIND_STATIC, BIND_LEXICAL, DECLARE_LAMBDA_FUNCTION}});
    list.add({.opcodes = {BIND_GLOBAL}, .op1 = {Variable}, .op2 = {Const}});
}

constexpr void add_plain_control(VariantList& list) {
    list.add({.opcodes = {JMPZ, JMPNZ, JMPZ_EX, JMPNZ_EX, COALESCE}, .op1 = {Temporary, Unowned}});
    list.add(
        {.opcodes = {JMP, JMP_SET, JMP_NULL, JMP_PASSED, JMP_STATIC_SET, SWITCH_LONG, SWITCH_STRING, MATCH}});
    list.add({.opcodes = {FE_RESET_R, FAST_RET, FAST_RESUME, BEGIN_SILENCE, END_SILENCE, ASSERT_CHECK}});
    list.add({.opcodes = {FAST_CALL}, .op1 = {None, Any}});
    list.add({.opcodes = {FE_FETCH_RW}, .op2 = {None, Any}});
    list.add({.opcodes = {YIELD}, .op1 = kTransferable, .op2 = {None, Slot}});
    list.add({.opcodes = {FE_FETCH_R}, .op2 = {None, Any}, .fusions = kStores});
}

constexpr void add_plain_elements(VariantList& list) {
    list.add({.opcodes = {FETCH_DIM_R}, .op1 = kTransferable, .op2 = kReadable, .fusions = kStores});
    list.add({.opcodes = {FETCH_LIST_R}, .op1 = {Slot}, .op2 = {Const}, .fusions = kStores});
    list.add({.opcodes = {ISSET_ISEMPTY_DIM_OBJ}, .op1 = kReadable, .op2 = kReadable, .fusions = kJumps});
    list.add({.opcodes = {ARRAY_KEY_EXISTS}, .fusions = kJumps});
    list.add({.opcodes = {FETCH_DIM_W, FETCH_DIM_RW, FETCH_DIM_UNSET, UNSET_DIM},
              .op1 = kPlaces,
              .op2 = kReadable});
    list.add({.opcodes = {ASSIGN_DIM_OP}, .op1 = kPlaces, .op2 = kReadable});
    list.add({.opcodes = {ASSIGN_DIM}, .op1 = kPlaces, .op2 = {None, Slot, Const}, .op3 = kTransferable});
    list.add({.opcodes = {ADD_ARRAY_ELEMENT}, .op1 = kTransferable, .op2 = {None, Const, Slot}});
    list.add({.opcodes = {ADD_ARRAY_ELEMENT}, .op1 = {Any}, .op2 = {Const}});
    list.add({.opcodes = {INIT_ARRAY}, .op1 = {None, Temporary, Unowned, Const}, .op2 = {None}});
    list.add({.opcodes = {INIT_ARRAY}, .op2 = {Const, Slot}});
    list.add({.opcodes = {FETCH_DIM_IS}});
}

constexpr void add_plain_properties(VariantList& list) {
    list.add({.opcodes = {FETCH_OBJ_R}, .op1 = kObjects, .op2 = {Const}, .fusions = kStores});
    list.add({.opcodes = {FETCH_OBJ_IS, FETCH_OBJ_W, FETCH_OBJ_RW, FETCH_OBJ_UNSET, INCDEC_OBJ,
                          ISSET_ISEMPTY_PROP_OBJ},
              .op1 = kObjects,
              .op2 = {Const}});
    list.add({.opcodes = {ASSIGN_OBJ_OP}, .op1 = kObjects, .op2 = {Const}});
    list.add({.opcodes = {ASSIGN_OBJ}, .op1 = kObjects, .op2 = {Const}, .op3 = kTransferable});
    list.add({.opcodes = {FETCH_OBJ_R, FETCH_OBJ_IS, FETCH_OBJ_W, ISSET_ISEMPTY_PROP_OBJ},
              .op1 = {Unowned},
              .op2 = {Slot}});
    list.add({.opcodes = {ASSIGN_OBJ}, .op1 = {Unowned}, .op2 = {Slot}});
    list.add({.opcodes = {FETCH_STATIC_PROP_R, FETCH_STATIC_PROP_IS, FETCH_STATIC_PROP_W,
                          FETCH_STATIC_PROP_RW, ASSIGN_STATIC_PROP, ASSIGN_STATIC_PROP_OP, INCDEC_STATIC_PROP,
                          ISSET_ISEMPTY_STATIC_PROP},
              .op1 = {Class},
              .op2 = {Const}});
}

constexpr void add_plain_calls(VariantList& list) {
    list.add({.opcodes = {INIT_FCALL_BY_NAME, INIT_DYNAMIC_CALL, RECV, RECV_INIT, RECV_VARIADIC}});
    list.add({.opcodes = {NEW}, .op1 = kClasses});
    list.add({.opcodes = {CLONE}, .op1 = {Unowned}});
    list.add({.opcodes = {INIT_METHOD_CALL}, .op1 = kObjects, .op2 = {Const}});
    list.add({.opcodes = {INIT_METHOD_CALL}, .op1 = {Unowned}, .op2 = {Slot}});
    list.add({.opcodes = {INIT_STATIC_METHOD_CALL}, .op1 = kClasses, .op2 = {Const}});

    list.add({.opcodes = {SEND_VAL, SEND_VAL_EX}, .op1 = kTransferable, .op2 = {None}});
    list.add({.opcodes = {SEND_VAR, SEND_VAR_EX}, .op2 = {None}, .moves = kEither});
    list.add({.opcodes = {SEND_REF, SEND_VAR_NO_REF_EX, SEND_UNPACK, CHECK_FUNC_ARG}, .op2 = {None}});
    list.add({.opcodes = {SEND_VAL_EX, SEND_VAR_NO_REF_EX, CHECK_FUNC_ARG}, .op2 = {Const}});
    list.add({.opcodes = {SEND_VAR_EX}, .op2 = {Const}, .moves = kEither});

    list.add({.opcodes = {DO_ICALL}, .call_mode = CallMode::Frameless});
    for (const CallMode mode : {CallMode::Plain, CallMode::InGenerator, CallMode::Warming}) {
        list.add({.opcodes = {DO_FCALL}, .op2 = {None}, .call_mode = mode});
        list.add({.opcodes = {DO_UCALL}, .op2 = {Slot, None}, .call_mode = mode});
        if (mode != CallMode::Warming) list.add({.opcodes = {DO_ICALL}, .call_mode = mode});
    }
    list.add({.opcodes = {DO_FCALL}, .op2 = {Const}});
    list.add({.opcodes = {ENTER_INLINE},
              .op1 = {None, Unowned, Temporary},
              .op2 = {None, Variable},
              .op3 = {None}});
    list.add(
        {.opcodes = {ENTER_INLINE}, .op1 = {None, Unowned, Temporary}, .op2 = {Variable}, .op3 = {Variable}});
    list.add({.opcodes = {LEAVE_INLINE}, .op1 = {None, Temporary, Unowned, Const}, .op3 = {None, Temporary}});
    list.add({.opcodes = {VERIFY_RETURN_TYPE}, .op1 = {Temporary}, .fusions = {Fusion::Return}});
    list.add({.opcodes = {VERIFY_RETURN_TYPE}, .op1 = {Slot}});
    list.add({.opcodes = {RETURN}, .op1 = {Temporary, Variable, Any}});
}

constexpr void add_plain(VariantList& list) {
    add_plain_operators(list);
    add_plain_variables(list);
    add_plain_control(list);
    add_plain_elements(list);
    add_plain_properties(list);
    add_plain_calls(list);
}

} // namespace calf::variants
