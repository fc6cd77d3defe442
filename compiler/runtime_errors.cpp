// Errors that no opcode raises, so that the compiler writes out the test and the throw. Most belong to
// constant expressions, which may do less than the same syntax elsewhere.

#include "compiler/function_compiler.h"

namespace calf::compiler {

// A default or a constant's value, where self and parent are left to fail at run time.
Operand FunctionCompiler::constant_expression(const ast::Expr& expr) {
    in_constant_expression_ = true;
    const Operand result = expression(expr);
    in_constant_expression_ = false;
    return result;
}

// Only the properties of an enum case never change.
void FunctionCompiler::guard_constant_property(Operand object) {
    const Label allowed = emitter_.new_label();
    jump_unless_type(object, may_be::kObject, allowed);
    const Operand is_case = emitter_.emit_value(
        {.opcode = Opcode::INSTANCEOF, .op1 = emitter_.duplicate(object), .op2 = emitter_.name("UnitEnum")});
    emitter_.emit_jump({.opcode = Opcode::JMPNZ, .op1 = is_case}, allowed);
    throw_error("Fetching properties on non-enums in constant expressions is not allowed");
    emitter_.bind(allowed);
}

// Leaves `value` owned.
void FunctionCompiler::refuse_type(Operand value, TypeMask refused, std::string_view message) {
    const Label allowed = emitter_.new_label();
    jump_unless_type(value, refused, allowed);
    throw_error(message);
    emitter_.bind(allowed);
}

void FunctionCompiler::jump_unless_type(Operand value, TypeMask types, Label target) {
    const Operand has_type = emitter_.emit_value(
        {.opcode = Opcode::TYPE_CHECK, .op1 = emitter_.duplicate(value), .extended = types});
    emitter_.emit_jump({.opcode = Opcode::JMPZ, .op1 = has_type}, target);
}

// Code for `throw new Error(message)`.
Operand FunctionCompiler::throw_error(std::string_view message) {
    const Operand error = emitter_.temporary();
    const Operand frame = emitter_.temporary(TemporaryKind::Call);
    emitter_.emit(
        {.opcode = Opcode::NEW, .result = error, .op1 = emitter_.name("Error"), .op2 = frame, .extended = 1});
    emitter_.emit({.opcode = Opcode::SEND_VAL_EX, .op1 = emitter_.name(message), .op3 = frame});
    emitter_.emit({.opcode = Opcode::DO_FCALL, .op1 = frame});
    emitter_.emit({.opcode = Opcode::THROW, .op1 = error});
    return emitter_.constant(nullptr);
}

} // namespace calf::compiler
