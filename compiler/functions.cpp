// Function and closure declarations, and the ways out of a body: return and yield.

#include <unordered_set>
#include <utility>

#include "compiler/annotations.h"
#include "compiler/attributes.h"
#include "compiler/class_compiler.h"
#include "compiler/function_compiler.h"
#include "compiler/types.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {

using Kind = FunctionDeclaration::Kind;

void FunctionCompiler::compile_function(const ast::Function& source) {
    function_.end_line = source.end_line;
    function_.returns_reference = source.returns_reference;
    function_.is_generator = source.is_generator;
    const AttributeTarget target =
        function_.kind == Kind::Method ? AttributeTarget::Method : AttributeTarget::Function;
    const BuiltinAttributes attributes = check_attributes(scope_, source.attributes, target);
    function_.return_type_will_change = attributes.return_type_will_change;
    function_.must_override = attributes.overrides;
    function_.annotations = compile_annotations(scope_, {source.doc_comment, source.attributes});

    if (attributes.is_deprecated || attributes.is_no_discard)
        emitter_.emit({.opcode = Opcode::ANNOUNCE_CALL, .extended = attributes.is_no_discard});
    compile_signature(source);
    if (attributes.is_no_discard) check_no_discard(scope_, function_);
    if (source.is_generator) {
        check_generator_return_type(file_, function_.return_type);
        emitter_.emit({.opcode = Opcode::GENERATOR_CREATE});
    }
    bind_captures(source);
    if (source.form == ast::FunctionForm::Arrow && function_.return_type.mask == may_be::kNever) {
        evaluate(*source.body->as<ast::Return>().value);
    } else if (source.body) {
        statement(*source.body);
    }
    finish(nullptr);
}

void FunctionCompiler::compile_thunk(const ast::Expr& expr) {
    emitter_.emit({.opcode = Opcode::RETURN, .op1 = constant_expression(expr)});
    emitter_.finish();
}

// Ends the body with the return that falling off it makes.
void FunctionCompiler::finish(Value result) {
    file_.line = function_.end_line;
    const TypeDeclaration& type = function_.return_type;
    const Operand value = emitter_.constant(std::move(result));
    if (type.is_declared() && type.mask != may_be::kVoid && !function_.is_generator) {
        emitter_.emit({.opcode = Opcode::VERIFY_RETURN_TYPE});
        emitter_.emit({.opcode = Opcode::RETURN, .op1 = value});
    } else {
        return_value(value);
    }
    flow_.resolve_gotos();
    emitter_.finish();
    file_.line = function_.end_line;
}

void FunctionCompiler::declare_function(const ast::Function& source, bool is_top_level) {
    const std::string name = file_.names.declare(ast::SymbolKind::Function, source.name);
    if (equals_ignoring_case(name, "__autoload")) {
        file_.fail("__autoload() is no longer supported, use spl_autoload_register() instead");
    }
    if (equals_ignoring_case(source.name, "assert")) {
        file_.fail(
            "Defining a custom assert() function is not allowed, as the function has special semantics");
    }

    const auto index = static_cast<uint32_t>(file_.unit.functions.size());
    FunctionDeclaration& function = file_.add_function(Kind::Function);
    function.name = intern(name);
    if (!is_top_level) emitter_.emit({.opcode = Opcode::DECLARE_FUNCTION, .extended = index});
    FunctionCompiler({file_, nullptr, &function}, function).compile_function(source);
    if (is_top_level) file_.add_top_level_function(function);
}

Operand FunctionCompiler::closure(const ast::Function& source) {
    const auto index = static_cast<uint32_t>(file_.unit.functions.size());
    FunctionDeclaration& function = file_.add_function(Kind::Closure);
    function.name = intern(closure_name(source.line));
    function.modifiers = to_modifiers(source.modifiers);

    const Operand result =
        emitter_.emit_value({.opcode = Opcode::DECLARE_LAMBDA_FUNCTION, .extended = index});
    const bool is_arrow = source.form == ast::FunctionForm::Arrow;
    for (const ast::Capture& capture : captures_of(source)) {
        emitter_.emit({.opcode = capture.by_reference ? Opcode::BIND_LEXICAL_REF : Opcode::BIND_LEXICAL,
                       .flags = is_arrow ? kQuiet : OpFlag{},
                       .op1 = result,
                       .op2 = emitter_.variable(capture.name),
                       .extended = static_cast<uint32_t>(function.statics.size()),
                       .line = is_arrow ? source.line : capture.line});
        function.statics.push_back({intern(capture.name)});
    }
    FunctionCompiler({file_, scope_.cls, &function}, function).compile_function(source);
    return result;
}

std::string FunctionCompiler::closure_name(uint32_t line) const {
    const FunctionDeclaration* outer = scope_.function;
    if (!outer) return fmt::format("{{closure:{}:{}}}", *file_.unit.file, line);
    if (outer->kind == Kind::Method)
        return fmt::format("{{closure:{}::{}():{}}}", *scope_.cls->declaration.name, *outer->name, line);
    return fmt::format("{{closure:{}{}:{}}}", *outer->name, outer->kind == Kind::Closure ? "" : "()", line);
}

// The use list, checked, or what an arrow function captures: the variables that it mentions and lacks.
std::vector<ast::Capture> FunctionCompiler::captures_of(const ast::Function& source) const {
    const bool is_arrow = source.form == ast::FunctionForm::Arrow;
    std::unordered_set<std::string_view> seen;
    if (is_arrow) {
        for (const ast::Parameter& parameter : source.parameters) {
            seen.insert(parameter.name);
        }
    }

    std::vector<ast::Capture> captures;
    for (const ast::Capture& capture : source.captures) {
        if (capture.name != "this" && !is_superglobal(capture.name) && seen.insert(capture.name).second) {
            captures.push_back(capture);
        } else if (!is_arrow) {
            if (capture.name == "this") file_.fail("Cannot use $this as lexical variable");
            if (is_superglobal(capture.name)) file_.fail("Cannot use auto-global as lexical variable");
            file_.fail("Cannot use variable ${} twice", capture.name);
        }
    }
    return captures;
}

void FunctionCompiler::bind_captures(const ast::Function& source) {
    for (uint32_t index = 0; index < function_.statics.size(); ++index) {
        const std::string_view name = *function_.statics[index].name;
        if (emitter_.has_variable(name))
            file_.fail("Cannot use lexical variable ${} as a parameter name", name);
        static_names_.insert(name);
        const bool by_reference =
            source.form == ast::FunctionForm::Closure && source.captures[index].by_reference;
        emitter_.emit({.opcode = by_reference ? Opcode::BIND_STATIC : Opcode::BIND_CAPTURED,
                       .op1 = emitter_.variable(name),
                       .extended = index});
    }
}

void FunctionCompiler::return_statement(const ast::Return& statement) {
    check_return(statement.value);
    const bool by_reference = function_.returns_reference && !function_.is_generator;
    if (by_reference && statement.value &&
        (ast::is_variable(*statement.value) || ast::ends_in_call(*statement.value))) {
        return return_reference(*statement.value);
    }
    return_value(statement.value ? expression(*statement.value) : emitter_.constant(nullptr));
}

void FunctionCompiler::return_value(Operand value) {
    // $this and the type are checked inside the try, and a variable is read before a finally can change it.
    if (flow_.in_try()) {
        const bool is_read_early = value.is_variable() && (needs_return_check(value) || flow_.owes_finally());
        if (is_read_early || value.kind == OperandKind::This) value = emitter_.copy(value);
    }

    if (function_.is_generator) return emit_return({.opcode = Opcode::GENERATOR_RETURN, .op1 = value});
    if (function_.returns_reference)
        return emit_return({.opcode = Opcode::RETURN_BY_REF, .flags = kNotAPlace, .op1 = value});
    emit_return({.opcode = Opcode::RETURN, .op1 = value});
}

void FunctionCompiler::return_reference(const ast::Expr& value) {
    Operand source = reference_source(value);
    if (ast::ends_in_call(value))
        return emit_return({.opcode = Opcode::RETURN_BY_REF, .flags = kFromCall, .op1 = source});
    if (source.is_temporary() || flow_.in_try())
        source = emitter_.emit_value({.opcode = Opcode::MAKE_REF, .op1 = source});
    emit_return({.opcode = Opcode::RETURN_BY_REF, .op1 = source});
}

// Checks the type of op1, leaves every construct, and emits the op.
void FunctionCompiler::emit_return(Op op) {
    const Emitter::State before = emitter_.state();
    const Operand returned = op.op1;
    const bool is_checked = needs_return_check(op.op1);
    const bool checks_last = op.op1.is_variable(); // The check may coerce it, which nothing may see.
    if (is_checked && !checks_last) op.op1 = verify_return(op.op1);
    op.op1 = flow_.leave_all(op.op1);
    // A finally block can change what a reference holds.
    const bool checks_again = op.opcode == Opcode::RETURN_BY_REF && flow_.owes_finally();
    if (is_checked && (checks_last || checks_again)) op.op1 = verify_return(op.op1);
    emitter_.emit(op);

    emitter_.state() = before;
    if (returned.is_temporary()) emitter_.state().owned.pop_back();
}

void FunctionCompiler::check_return(const ast::Expr* value) const {
    const TypeDeclaration& type = function_.return_type;
    if (!type.is_declared() || function_.is_generator) return;
    const std::string_view what = scope_.cls ? "method" : "function";
    if (type.mask == may_be::kNever) file_.fail("A never-returning {} must not return", what);
    if (type.mask == may_be::kVoid) {
        if (!value) return;
        const std::optional<Value> literal = fold(*value);
        file_.fail(
            "A void {} must not return a value{}", what,
            literal && literal->is_null() ? R"( (did you mean "return;" instead of "return null;"?))" : "");
    }
    if (value) return;
    file_.fail("A {} with return type must return a value{}", what,
               type.allows_null() ? R"( (did you mean "return null;" instead of "return;"?))" : "");
}

bool FunctionCompiler::needs_return_check(Operand value) const {
    const TypeDeclaration& type = function_.return_type;
    if (!type.is_declared() || type.is_mixed() || type.mask == may_be::kVoid || function_.is_generator)
        return false;
    const Value* literal = emitter_.value_of(value);
    return !literal || !(type.mask & mask_of(literal->type()));
}

Operand FunctionCompiler::verify_return(Operand value) {
    value = modifiable(value);
    emitter_.emit({.opcode = Opcode::VERIFY_RETURN_TYPE, .op1 = value});
    return value;
}

Operand FunctionCompiler::yield(const ast::Yield& expr) {
    check_yield_allowed();
    Op op{.opcode = Opcode::YIELD, .op2 = expr.key ? expression(*expr.key) : Operand{}};
    if (!expr.value) return emitter_.emit_value(op);

    if (function_.returns_reference && ast::is_variable(*expr.value)) {
        op.op1 = make_reference(*expr.value);
    } else {
        op.op1 = expression(*expr.value);
        const bool is_call = ast::is_call(*expr.value);
        if (function_.returns_reference)
            op.flags = is_call && keep_returned_reference(op.op1) ? kFromCall : kNotAPlace;
    }
    return emitter_.emit_value(op);
}

Operand FunctionCompiler::yield_from(const ast::Expr& source) {
    check_yield_allowed();
    if (function_.returns_reference) file_.fail(R"(Cannot use "yield from" inside a by-reference generator)");
    return emitter_.emit_value({.opcode = Opcode::YIELD_FROM, .op1 = expression(source)});
}

void FunctionCompiler::check_yield_allowed() const {
    if (!function_.is_generator) file_.fail(R"(The "yield" expression can only be used inside a function)");
}

} // namespace calf::compiler
