#pragma once

#include "runtime/limits/signals.h"
#include "vm/fast/arithmetic.h"
#include "vm/fast/callees.h"
#include "vm/fast/calls.h"
#include "vm/fast/comparisons.h"
#include "vm/fast/control.h"
#include "vm/fast/elements.h"
#include "vm/fast/inlined.h"
#include "vm/fast/loops.h"
#include "vm/fast/properties.h"
#include "vm/fast/returns.h"
#include "vm/fast/sends.h"
#include "vm/fast/variables.h"
#include "vm/general/general.h"
#include "vm/variants/selection.h"

namespace calf::fast {

template <Form F, Opcode... Opcodes>
inline constexpr bool kIs = ((F.opcode == Opcodes) || ...);

// For the handlers whose work allocates anyway, and so is not inlined.
CALF_HANDLER bool out_of_line(Registers& r, bool (*handler)(Frame*, const Instruction&)) {
    r.save();
    return handler(r.frame, *r.pc) && r.advance();
}

// The three that stand in for a fast handler.
CALF_HANDLER void run_generally(Registers& r) {
    r.save();
    r.resume_at(run_general(*r.frame, *r.pc));
}

CALF_HANDLER void select(Registers& r) {
    select_variant(*r.frame, *r.pc);
}

CALF_HANDLER void finish_interrupted_jump(Registers& r) {
    // An inlined body has no loop, so the request can wait for its end.
    if (!r.frame->pc->is_inlined) {
        service_interrupt();
        service_signals();
    }
    r.pc = r.frame->pc->jump_target();
}

// The fast handler of a form. Returns false to decline.
template <Form F>
CALF_HANDLER bool run(Registers& r) {
    using enum Opcode;
    // clang-format off
    if constexpr (kIs<F, ADD, SUB, MUL, DIV, MOD, SL, SR, BW_OR, BW_AND, BW_XOR, POW>) return arithmetic<F>(r);
    if constexpr (kIs<F, ASSIGN_OP>) return assign_op<F>(r);
    if constexpr (kIs<F, PRE_INC, PRE_DEC, POST_INC, POST_DEC>) return step_number<F>(r, place1<F>(r).value, F.opcode);
    if constexpr (kIs<F, BW_NOT>) return bitwise_not<F>(r);

    if constexpr (kIs<F, IS_SMALLER, IS_SMALLER_OR_EQUAL>) return order<F>(r);
    if constexpr (kIs<F, IS_IDENTICAL, IS_NOT_IDENTICAL, CASE_STRICT>) return equality<F>(r);
    if constexpr (kIs<F, IS_EQUAL, IS_NOT_EQUAL, CASE>) return equality<F>(r);
    if constexpr (kIs<F, SPACESHIP>) return spaceship<F>(r);
    if constexpr (kIs<F, TYPE_CHECK>) return type_check<F>(r);
    if constexpr (kIs<F, INSTANCEOF>) return instance_of<F>(r);
    if constexpr (kIs<F, ISSET_ISEMPTY_CV>) return isset_variable<F>(r);

    if constexpr (kIs<F, ASSIGN>) return assign<F>(r);
    if constexpr (kIs<F, ASSIGN_REF>) return assign_reference<F>(r);
    if constexpr (kIs<F, QM_ASSIGN>) return copy<F>(r);
    if constexpr (kIs<F, COPY_TMP>) return copy_temporary(r);
    if constexpr (kIs<F, UNSET_CV>) return unset_variable(r);
    if constexpr (kIs<F, FETCH_R, FETCH_IS, FETCH_W, FETCH_RW>) return fetch_named_variable<F>(r);
    if constexpr (kIs<F, FREE>) return free_temporary<F>(r);
    if constexpr (kIs<F, STRLEN, COUNT>) return measure<F>(r);
    if constexpr (kIs<F, CONCAT> && F.types != Types{}) return concatenate_strings<F>(r);
    if constexpr (kIs<F, ECHO>) return out_of_line(r, echo_text);
    if constexpr (kIs<F, BIND_STATIC>) return bind_to(r, &statics_of(*r.frame)[r.pc->extended]);
    if constexpr (kIs<F, BIND_GLOBAL>) return bind_global(r);
    if constexpr (kIs<F, BIND_LEXICAL>) return bind_lexical(r);
    if constexpr (kIs<F, CONCAT>) return out_of_line(r, concatenate);
    if constexpr (kIs<F, ROPE_INIT>) return out_of_line(r, start_rope);
    if constexpr (kIs<F, CAST>) return cast<F>(r);
    if constexpr (kIs<F, BIND_CAPTURED>) return bind_captured(r);
    if constexpr (kIs<F, FETCH_CONSTANT, FETCH_CLASS_CONSTANT>) return fetch_constant<F>(r);
    if constexpr (kIs<F, FETCH_CLASS_NAME>) return fetch_class_name<F>(r);

    if constexpr (kIs<F, JMP>) return r.jump();
    if constexpr (kIs<F, JMPZ, JMPNZ, JMPZ_EX, JMPNZ_EX, BOOL, BOOL_NOT>) return test_truth<F>(r);
    if constexpr (kIs<F, COALESCE>) return coalesce<F>(r);
    if constexpr (kIs<F, JMP_SET>) return jump_if_truthy<F>(r);
    if constexpr (kIs<F, JMP_NULL>) return jump_if_null<F>(r);
    if constexpr (kIs<F, JMP_STATIC_SET>) return statics_of(*r.frame)[r.pc->extended].is_undef() ? r.advance() : r.jump();
    if constexpr (kIs<F, JMP_PASSED>) return op1<F>(r).value.is_undef() ? r.advance() : r.jump();
    if constexpr (kIs<F, SWITCH_LONG, SWITCH_STRING, MATCH>) return jump_through_table<F>(r);
    if constexpr (kIs<F, FE_RESET_R>) return reset_loop<F>(r);
    if constexpr (kIs<F, FE_FETCH_R>) return fetch_loop<F>(r);
    if constexpr (kIs<F, FE_FETCH_RW>) return fetch_loop_by_reference<F>(r);
    if constexpr (kIs<F, FAST_CALL, FAST_RET, FAST_RESUME>) return run_finally<F>(r);
    if constexpr (kIs<F, BEGIN_SILENCE>) return begin_silence(r);
    if constexpr (kIs<F, END_SILENCE>) return end_silence(r);
    if constexpr (kIs<F, ASSERT_CHECK>) return check_assertions(r);

    if constexpr (kIs<F, FETCH_DIM_R, FETCH_LIST_R>) return read_element<F>(r);
    if constexpr (kIs<F, FETCH_DIM_IS>) return read_element_quietly<F>(r);
    if constexpr (kIs<F, ISSET_ISEMPTY_DIM_OBJ, ARRAY_KEY_EXISTS>) return has_element<F>(r);
    if constexpr (kIs<F, FETCH_DIM_W, FETCH_DIM_RW, FETCH_DIM_UNSET>) return fetch_element_place<F>(r);
    if constexpr (kIs<F, ASSIGN_DIM>) return assign_element<F>(r);
    if constexpr (kIs<F, ASSIGN_DIM_OP>) return update_element<F>(r);
    if constexpr (kIs<F, UNSET_DIM>) return unset_element<F>(r);
    if constexpr (kIs<F, INIT_ARRAY>) return start_array<F>(r);
    if constexpr (kIs<F, ADD_ARRAY_ELEMENT>) return add_array_element<F>(r);

    if constexpr (kIs<F, FETCH_OBJ_R, FETCH_OBJ_IS>) return read_property<F>(r);
    if constexpr (kIs<F, FETCH_OBJ_W, FETCH_OBJ_RW, FETCH_OBJ_UNSET>) return fetch_property_place<F>(r);
    if constexpr (kIs<F, ISSET_ISEMPTY_PROP_OBJ>) return isset_property<F>(r);
    if constexpr (kIs<F, ASSIGN_OBJ>) return assign_property<F>(r);
    if constexpr (kIs<F, ASSIGN_OBJ_OP, INCDEC_OBJ>) return update_property<F>(r);
    if constexpr (kIs<F, FETCH_STATIC_PROP_R, FETCH_STATIC_PROP_IS>) return static_property<F>(r);
    if constexpr (kIs<F, FETCH_STATIC_PROP_W, FETCH_STATIC_PROP_RW>) return static_property<F>(r);
    if constexpr (kIs<F, ASSIGN_STATIC_PROP, ASSIGN_STATIC_PROP_OP>) return static_property<F>(r);
    if constexpr (kIs<F, INCDEC_STATIC_PROP, ISSET_ISEMPTY_STATIC_PROP>) return static_property<F>(r);

    if constexpr (kIs<F, INIT_FCALL_BY_NAME>) return init_function_call(r);
    if constexpr (kIs<F, INIT_METHOD_CALL>) return init_method_call<F>(r);
    if constexpr (kIs<F, INIT_STATIC_METHOD_CALL>) return init_static_call<F>(r);
    if constexpr (kIs<F, INIT_DYNAMIC_CALL>) return init_dynamic_call<F>(r);
    if constexpr (kIs<F, NEW>) return new_object<F>(r);
    if constexpr (kIs<F, CLONE>) return clone<F>(r);
    if constexpr (kIs<F, DECLARE_LAMBDA_FUNCTION>) return make_closure(r);
    if constexpr (kIs<F, SEND_VAL, SEND_VAL_EX>) return send_value<F>(r);
    if constexpr (kIs<F, SEND_VAR, SEND_VAR_EX>) return send_variable<F>(r);
    if constexpr (kIs<F, SEND_REF>) return send_reference(r);
    if constexpr (kIs<F, SEND_VAR_NO_REF_EX>) return send_call_result<F>(r);
    if constexpr (kIs<F, SEND_UNPACK>) return out_of_line(r, unpack_into_slots);
    if constexpr (kIs<F, CHECK_FUNC_ARG>) return check_argument_mode<F>(r);
    if constexpr (kIs<F, DO_FCALL, DO_UCALL, DO_ICALL>) return do_call<F>(r);
    if constexpr (F.fusion == Fusion::Return) return verify_and_return<F>(r);
    if constexpr (kIs<F, RECV, RECV_INIT, VERIFY_RETURN_TYPE>) return receive<F>(r);
    if constexpr (kIs<F, RECV_VARIADIC>) return out_of_line(r, receive_variadic);
    if constexpr (kIs<F, ENTER_INLINE>) return enter_inline<F>(r);
    if constexpr (kIs<F, LEAVE_INLINE>) return leave_inline<F>(r);
    if constexpr (kIs<F, RETURN>) return return_value<F>(r);
    if constexpr (kIs<F, YIELD>) return yield<F>(r);
    // clang-format on
    return false;
}

} // namespace calf::fast
