#pragma once

#include "vm/fast/arithmetic.h"
#include "vm/fast/calls.h"
#include "vm/fast/comparisons.h"
#include "vm/fast/control.h"
#include "vm/fast/elements.h"
#include "vm/fast/moves.h"
#include "vm/fast/properties.h"
#include "vm/fast/variables.h"

namespace calf::fast {

template <Variant V, Opcode... Opcodes>
inline constexpr bool kIs = ((V.opcode == Opcodes) || ...);

// For the handlers whose work allocates anyway, and so is not inlined.
CALF_HANDLER bool out_of_line(Registers& r, bool (*handler)(Frame*, const Instruction&)) {
    r.save();
    return handler(r.frame, *r.pc) && r.advance();
}

// The fast handler of a variant. Returns false to decline.
template <Variant V>
CALF_HANDLER bool run(Registers& r) {
    using enum Opcode;
    // clang-format off
    if constexpr (kIs<V, ADD, SUB, MUL, DIV, MOD, SL, SR, BW_OR, BW_AND, BW_XOR>) return arithmetic<V>(r);
    if constexpr (kIs<V, ASSIGN_OP>) return assign_op<V>(r);
    if constexpr (kIs<V, PRE_INC, PRE_DEC, POST_INC, POST_DEC>) return increment_or_decrement<V>(r);

    if constexpr (kIs<V, IS_SMALLER, IS_SMALLER_OR_EQUAL>) return order<V>(r);
    if constexpr (kIs<V, IS_IDENTICAL, IS_NOT_IDENTICAL, CASE_STRICT>) return equality<V>(r);
    if constexpr (kIs<V, IS_EQUAL, IS_NOT_EQUAL, CASE>) return equality<V>(r);
    if constexpr (kIs<V, SPACESHIP>) return spaceship<V>(r);
    if constexpr (kIs<V, TYPE_CHECK>) return type_check<V>(r);
    if constexpr (kIs<V, INSTANCEOF>) return instance_of<V>(r);
    if constexpr (kIs<V, ISSET_ISEMPTY_CV>) return isset_variable<V>(r);

    if constexpr (kIs<V, ASSIGN>) return V.moves ? assign_moving<V>(r) : assign<V>(r);
    if constexpr (kIs<V, QM_ASSIGN>) return copy<V>(r);
    if constexpr (kIs<V, FREE>) return free_temporary<V>(r);
    if constexpr (kIs<V, STRLEN, COUNT>) return measure<V>(r);
    if constexpr (kIs<V, CONCAT>) return out_of_line(r, concatenate);
    if constexpr (kIs<V, ROPE_INIT>) return out_of_line(r, start_rope);
    if constexpr (kIs<V, CAST>) return out_of_line(r, cast_scalar);
    if constexpr (kIs<V, BIND_CAPTURED>) return bind_captured(r);
    if constexpr (kIs<V, FETCH_CONSTANT, FETCH_CLASS_CONSTANT>) return fetch_constant(r);

    if constexpr (kIs<V, JMP>) return r.jump();
    if constexpr (kIs<V, JMPZ, JMPNZ, JMPZ_EX, JMPNZ_EX, BOOL, BOOL_NOT>) return test_truth<V>(r);
    if constexpr (kIs<V, COALESCE>) return coalesce<V>(r);
    if constexpr (kIs<V, JMP_SET>) return jump_if_set<V>(r);
    if constexpr (kIs<V, JMP_NULL>) return op1<V>(r).get().is_set() && r.advance();
    if constexpr (kIs<V, JMP_PASSED>) return op1<V>(r).value.is_undef() ? r.advance() : r.jump();
    if constexpr (kIs<V, SWITCH_LONG, SWITCH_STRING, MATCH>) return jump_through_table<V>(r);
    if constexpr (kIs<V, FE_RESET_R>) return reset_loop<V>(r);
    if constexpr (kIs<V, FE_FETCH_R>) return fetch_loop<V>(r);

    if constexpr (kIs<V, FETCH_DIM_R, FETCH_LIST_R>) return read_element<V>(r);
    if constexpr (kIs<V, FETCH_DIM_IS>) return read_element_quietly<V>(r);
    if constexpr (kIs<V, ISSET_ISEMPTY_DIM_OBJ, ARRAY_KEY_EXISTS>) return has_element<V>(r);
    if constexpr (kIs<V, FETCH_DIM_W, FETCH_DIM_RW>) return fetch_element_place<V>(r);
    if constexpr (kIs<V, ASSIGN_DIM>) return assign_element<V>(r);
    if constexpr (kIs<V, ASSIGN_DIM_OP>) return update_element<V>(r);
    if constexpr (kIs<V, INIT_ARRAY>) return out_of_line(r, start_array);
    if constexpr (kIs<V, ADD_ARRAY_ELEMENT>) return add_array_element<V>(r);

    if constexpr (kIs<V, FETCH_OBJ_R, FETCH_OBJ_IS>) return read_property<V>(r);
    if constexpr (kIs<V, FETCH_OBJ_W, FETCH_OBJ_RW, FETCH_OBJ_UNSET>) return fetch_property_place<V>(r);
    if constexpr (kIs<V, ISSET_ISEMPTY_PROP_OBJ>) return isset_property<V>(r);
    if constexpr (kIs<V, ASSIGN_OBJ>) return assign_property<V>(r);
    if constexpr (kIs<V, ASSIGN_OBJ_OP, INCDEC_OBJ>) return update_property<V>(r);
    if constexpr (kIs<V, FETCH_STATIC_PROP_R, FETCH_STATIC_PROP_IS>) return static_property<V>(r);
    if constexpr (kIs<V, FETCH_STATIC_PROP_W, ASSIGN_STATIC_PROP>) return static_property<V>(r);

    if constexpr (kIs<V, INIT_FCALL_BY_NAME>) return init_function_call(r);
    if constexpr (kIs<V, INIT_METHOD_CALL>) return init_method_call<V>(r);
    if constexpr (kIs<V, INIT_STATIC_METHOD_CALL>) return init_static_call(r);
    if constexpr (kIs<V, INIT_DYNAMIC_CALL>) return init_closure_call<V>(r);
    if constexpr (kIs<V, NEW>) return new_object(r);
    if constexpr (kIs<V, SEND_VAL, SEND_VAL_EX>) return send_value<V>(r);
    if constexpr (kIs<V, SEND_VAR, SEND_VAR_EX>) return send_variable<V>(r);
    if constexpr (kIs<V, SEND_REF>) return send_reference(r);
    if constexpr (kIs<V, SEND_VAR_NO_REF_EX>) return send_call_result(r);
    if constexpr (kIs<V, CHECK_FUNC_ARG>) return callee_wants_reference(r) ? r.advance() : r.jump();
    if constexpr (kIs<V, DO_FCALL, DO_UCALL, DO_ICALL> && V.moves) hand_over_if_shared<V>(r);
    if constexpr (kIs<V, DO_FCALL, DO_UCALL, DO_ICALL>) return do_call<V>(r);
    if constexpr (V.fusion == Fusion::Return) return verify_and_return(r);
    if constexpr (kIs<V, RECV, RECV_INIT, VERIFY_RETURN_TYPE>) return receive<V>(r);
    if constexpr (kIs<V, RETURN>) return return_value<V>(r);
    if constexpr (kIs<V, YIELD>) return yield_quietly(r.frame, *r.pc) && r.resume_at(&kHalt);
    // clang-format on
    return false;
}

} // namespace calf::fast
