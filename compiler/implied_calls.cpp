// The operators that call something with one value: |> and backticks.

#include "compiler/function_compiler.h"

namespace calf::compiler {

// Each stage's result goes straight to the next, which therefore gets it unshared.
Operand FunctionCompiler::pipe(const ast::Pipe& expr) {
    const auto* closure = expr.callable->try_as<ast::Closure>();
    if (closure && closure->function->form == ast::FunctionForm::Arrow && !closure->parenthesized)
        file_.fail("Arrow functions on the right hand side of |> must be parenthesized");
    Operand value = expression(*expr.value);
    if (!value.is_temporary() && !value.is_const()) value = emitter_.copy(value);
    const Op init = call_of_stage(*expr.callable);
    return call_with(init, value, closure ? closure->function->end_line : expr.callable->line);
}

// A stage written as f(...) is called with no closure in between.
Op FunctionCompiler::call_of_stage(const ast::Expr& callable) {
    file_.line = callable.line;
    if (const auto* call = callable.try_as<ast::Call>(); call && call->arguments.makes_closure) {
        if (const auto* name = call->callee->try_as<ast::Name>())
            return call_of_function(file_.names.resolve(ast::SymbolKind::Function, *name));
    }
    if (const auto* call = callable.try_as<ast::MethodCall>();
        call && call->arguments.makes_closure && !has_nullsafe(*call))
        return {.opcode = Opcode::INIT_METHOD_CALL,
                .op1 = expression(*call->object),
                .op2 = method_name(*call->name)};
    if (const auto* call = callable.try_as<ast::StaticCall>();
        call && call->arguments.makes_closure && call->class_ref->is<ast::Name>())
        return {.opcode = Opcode::INIT_STATIC_METHOD_CALL,
                .op1 = class_operand(*call->class_ref),
                .op2 = method_name(*call->name)};
    return {.opcode = Opcode::INIT_DYNAMIC_CALL, .op1 = expression(callable)};
}

Operand FunctionCompiler::shell_command(const ast::ShellCommand& expr) {
    file_.warn(Severity::Deprecated, "The backtick (`) operator is deprecated, use shell_exec() instead");
    const Operand command = interpolation(expr.parts);
    return call_with(call_of_function({"shell_exec"}), command, expr.line);
}

Operand FunctionCompiler::call_with(Op init, Operand argument, uint32_t line) {
    init.extended = 1;
    const Operand frame = emitter_.emit_value(init, TemporaryKind::Call);
    emitter_.emit({.opcode = Opcode::SEND_VAL_EX, .op1 = argument, .op3 = frame, .line = line});
    return emitter_.emit_value({.opcode = Opcode::DO_FCALL, .op1 = frame, .line = line});
}

} // namespace calf::compiler
