#include "vm/general/general.h"

#include <cstdlib>

#include "runtime/collector/collector.h"
#include "vm/general/handlers.h"
#include "vm/generators/generator.h"
#include "vm/inlined_calls.h"
#include "vm/type_checking.h"

namespace calf {
namespace {

[[gnu::noinline, gnu::flatten]] const Instruction* run(void (*handler)(Step&), Frame& frame,
                                                       const Instruction& op) {
    Step step(frame, op);
    handler(step);
    return step.finish();
}

// Cycles can be made with no `new`, so the ops that can close one give the collector its turn too.
const Instruction* run_and_collect(void (*handler)(Step&), Frame& frame, const Instruction& op) {
    Step step(frame, op);
    handler(step);
    poll_collector();
    return step.finish();
}

} // namespace

const Instruction* run_general(Frame& frame, const Instruction& op) {
    using enum Opcode;
    if (op.is_inlined) return resume_as_call(frame, op);
    core().start_reader();
    switch (op.opcode) {
    case ADD:
    case SUB:
    case MUL:
    case DIV:
    case MOD:
    case POW:
    case SL:
    case SR:
    case BW_OR:
    case BW_AND:
    case BW_XOR:
    case CONCAT:
    case BOOL_XOR:
    case SPACESHIP:
    case IS_IDENTICAL:
    case IS_NOT_IDENTICAL:
    case IS_EQUAL:
    case IS_NOT_EQUAL:
    case IS_SMALLER:
    case IS_SMALLER_OR_EQUAL:
    case CASE:
    case CASE_STRICT:
        return run(general::binary, frame, op);
    case BW_NOT:
    case BOOL_NOT:
    case BOOL:
    case CAST:
    case TYPE_CHECK:
    case STRLEN:
    case COUNT:
    case QM_ASSIGN:
    case COPY_TMP:
    case ROPE_INIT:
    case FREE:
    case ECHO:
        return run(general::unary, frame, op);
    case CLONE:
        return run_and_collect(general::unary, frame, op);
    case INSTANCEOF:
        return run(general::instance_of, frame, op);
    case ARRAY_KEY_EXISTS:
        return run(general::key_exists, frame, op);
    case INIT_ARRAY:
        return run(general::start_array, frame, op);
    case ADD_ARRAY_ELEMENT:
        return run(general::add_array_element, frame, op);
    case ADD_ARRAY_UNPACK:
        return run(general::unpack_into_array, frame, op);
    case ASSIGN:
        return run(general::assign, frame, op);
    case ASSIGN_REF:
        return run_and_collect(general::assign_reference, frame, op);
    case ASSIGN_OP:
    case PRE_INC:
    case PRE_DEC:
    case POST_INC:
    case POST_DEC:
        return run(general::update_variable, frame, op);
    case MAKE_REF:
        return run_and_collect(general::make_reference, frame, op);
    case FETCH_R:
    case FETCH_IS:
    case FETCH_W:
    case FETCH_RW:
    case FETCH_UNSET:
    case FETCH_GLOBALS:
        return run(general::fetch_variable, frame, op);
    case UNSET_CV:
    case UNSET_VAR:
        return run(general::unset_variable, frame, op);
    case ISSET_ISEMPTY_CV:
    case ISSET_ISEMPTY_VAR:
        return run(general::isset_variable, frame, op);
    case BIND_LEXICAL:
    case BIND_LEXICAL_REF:
        return run(general::bind_lexical, frame, op);
    case BIND_CAPTURED:
    case BIND_STATIC:
    case INIT_STATIC:
        return run(general::bind_static, frame, op);
    case BIND_GLOBAL:
        return run(general::bind_global, frame, op);
    case FETCH_DIM_R:
    case FETCH_DIM_IS:
    case FETCH_LIST_R:
        return run(general::read_element, frame, op);
    case ISSET_ISEMPTY_DIM_OBJ:
        return run(general::isset_element, frame, op);
    case FETCH_DIM_W:
    case FETCH_DIM_RW:
    case FETCH_DIM_UNSET:
        return run(general::fetch_element_place, frame, op);
    case FETCH_LIST_W:
        return run(general::fetch_list_reference, frame, op);
    case ASSIGN_DIM:
        return run(general::assign_element, frame, op);
    case ASSIGN_DIM_OP:
        return run(general::update_element, frame, op);
    case UNSET_DIM:
        return run(general::unset_element, frame, op);
    case FETCH_OBJ_R:
    case FETCH_OBJ_IS:
        return run(general::read_property, frame, op);
    case FETCH_OBJ_W:
    case FETCH_OBJ_RW:
    case FETCH_OBJ_UNSET:
        return run(general::fetch_property_place, frame, op);
    case ASSIGN_OBJ:
        return run_and_collect(general::assign_property, frame, op);
    case ASSIGN_OBJ_OP:
    case INCDEC_OBJ:
        return run(general::update_property, frame, op);
    case ASSIGN_OBJ_REF:
        return run(general::bind_property, frame, op);
    case UNSET_OBJ:
        return run(general::unset_property, frame, op);
    case ISSET_ISEMPTY_PROP_OBJ:
        return run(general::isset_property, frame, op);
    case FETCH_STATIC_PROP_R:
    case FETCH_STATIC_PROP_IS:
    case FETCH_STATIC_PROP_W:
    case FETCH_STATIC_PROP_RW:
    case FETCH_STATIC_PROP_UNSET:
    case ASSIGN_STATIC_PROP:
    case ASSIGN_STATIC_PROP_OP:
    case ASSIGN_STATIC_PROP_REF:
    case INCDEC_STATIC_PROP:
    case UNSET_STATIC_PROP:
    case ISSET_ISEMPTY_STATIC_PROP:
        return run(general::static_property, frame, op);
    case JMPZ:
    case JMPNZ:
    case JMPZ_EX:
    case JMPNZ_EX:
    case JMP_SET:
    case COALESCE:
        return run(general::branch, frame, op);
    case JMP_NULL:
        return run(general::jump_if_null, frame, op);
    case MATCH:
    case MATCH_ERROR:
        return run(general::match, frame, op);
    case THROW:
        return run(general::throw_exception, frame, op);
    case CATCH:
        return run(general::catch_exception, frame, op);
    case FAST_CALL:
    case FAST_RET:
    case FAST_RESUME:
        return run(general::finally, frame, op);
    case FE_RESET_R:
    case FE_RESET_RW:
        return run(general::reset_loop, frame, op);
    case FE_FETCH_R:
    case FE_FETCH_RW:
        return general::fetch_loop(frame, op);
    case INIT_FCALL_BY_NAME:
    case INIT_DYNAMIC_CALL:
        return run(general::init_function_call, frame, op);
    case INIT_METHOD_CALL:
        return run(general::init_method_call, frame, op);
    case INIT_STATIC_METHOD_CALL:
        return run(general::init_static_call, frame, op);
    case ANNOUNCE_CALL:
        return run(general::announce_call, frame, op);
    case INIT_PARENT_HOOK_CALL:
        return run(general::init_parent_hook_call, frame, op);
    case NEW:
        return run(general::new_object, frame, op);
    case SEND_VAL:
    case SEND_VAL_EX:
    case SEND_VAR:
    case SEND_VAR_EX:
    case SEND_REF:
    case SEND_VAR_NO_REF_EX:
        return run(general::send, frame, op);
    case SEND_UNPACK:
        return run(general::send_unpacked, frame, op);
    case CHECK_FUNC_ARG:
        return run(general::check_argument_mode, frame, op);
    case RECV:
    case RECV_INIT:
        return run(general::receive, frame, op);
    case RECV_VARIADIC:
        return run(general::receive_variadic, frame, op);
    case VERIFY_RETURN_TYPE:
        return run(general::verify_return_type, frame, op);
    case RETURN:
    case RETURN_BY_REF:
        return run(general::return_value, frame, op);
    case GENERATOR_CREATE:
        return Generator::create(frame);
    case YIELD:
        return run(general::yield, frame, op);
    case YIELD_FROM:
        return run(general::yield_from, frame, op);
    case GENERATOR_RETURN:
        return run(general::return_from_generator, frame, op);
    case DECLARE_FUNCTION:
    case DECLARE_LAMBDA_FUNCTION:
    case DECLARE_CLASS:
    case DECLARE_ANON_CLASS:
    case DECLARE_CONST:
        return run(general::declare, frame, op);
    case FETCH_CONSTANT:
        return run(general::fetch_constant, frame, op);
    case FETCH_CLASS_CONSTANT:
        return run(general::fetch_class_constant, frame, op);
    case FETCH_CLASS_NAME:
        return run(general::fetch_class_name, frame, op);
    case INCLUDE_OR_EVAL:
        return run(general::include, frame, op);
    case DO_FCALL:
    case DO_UCALL:
    case DO_ICALL:
        return general::do_call(frame, op);
    case CALLABLE_CONVERT:
    case DISCARD_CALL:
        return general::end_call_unmade(frame, op);
    case CHECK_TYPE:
        return check_inferred_type(frame, op);
    // These become no instruction, are inlined, or have fast handlers that never decline.
    case NOP:
    case TRY:
    case INIT_FCALL:
    case JMP:
    case JMP_PASSED:
    case JMP_STATIC_SET:
    case SWITCH_LONG:
    case SWITCH_STRING:
    case BEGIN_SILENCE:
    case END_SILENCE:
    case ASSERT_CHECK:
    case ENTER_INLINE:
    case LEAVE_INLINE:
    case RESUME_CALL:
        break;
    }
    std::abort();
}

} // namespace calf
