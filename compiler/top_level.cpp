// A script's top level: namespaces, imports, constants, declare() and class declarations.

#include <utility>

#include "compiler/annotations.h"
#include "compiler/attributes.h"
#include "compiler/class_compiler.h"
#include "compiler/constant_expressions.h"
#include "compiler/function_compiler.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {

using Namespaces = FileContext::Namespaces;

void FunctionCompiler::compile_script(ast::StmtList statements, Value result) {
    top_statements(statements);
    finish(std::move(result));
}

void FunctionCompiler::top_statements(ast::StmtList statements) {
    for (const ast::Stmt* each : statements) {
        top_statement(*each);
    }
}

void FunctionCompiler::top_statement(const ast::Stmt& source) {
    file_.check_depth();
    file_.line = source.line;
    switch (source.kind) {
    case ast::Kind::Block:
        return top_statements(source.as<ast::Block>().statements);
    case ast::Kind::Namespace:
        return namespace_declaration(source.as<ast::Namespace>());
    case ast::Kind::HaltCompiler:
        return;
    case ast::Kind::Function:
        declare_function(source.as<ast::Function>(), true);
        break;
    case ast::Kind::Class:
        declare_class(source.as<ast::Class>(), true);
        break;
    case ast::Kind::Constants:
        declare_constants(source.as<ast::Constants>());
        break;
    case ast::Kind::Use:
        for (const ast::Import& import : source.as<ast::Use>().imports) {
            file_.names.add_import(import);
        }
        break;
    default:
        statement(source);
        break;
    }
    if (file_.namespaces == Namespaces::Bracketed && !file_.in_namespace_braces) {
        file_.fail("No code may exist outside of namespace {{}}");
    }
}

void FunctionCompiler::namespace_declaration(const ast::Namespace& declaration) {
    check_namespace_placement(declaration);
    if (equals_ignoring_case(declaration.name, "namespace")) {
        file_.fail("Cannot use '{}' as namespace name", declaration.name);
    }
    file_.namespaces = declaration.body ? Namespaces::Bracketed : Namespaces::Unbracketed;
    file_.unit.has_namespace = true;
    file_.names.enter_namespace(declaration.name);
    if (!declaration.body) return;

    file_.in_namespace_braces = true;
    top_statements(declaration.body->statements);
    file_.in_namespace_braces = false;
    file_.names.enter_namespace({});
}

void FunctionCompiler::check_namespace_placement(const ast::Namespace& declaration) const {
    if (file_.namespaces == (declaration.body ? Namespaces::Unbracketed : Namespaces::Bracketed)) {
        file_.fail("Cannot mix bracketed namespace declarations with unbracketed namespace declarations");
    }
    if (file_.in_namespace_braces) file_.fail("Namespace declarations cannot be nested");
    if (file_.namespaces == Namespaces::None && !is_first_statement(declaration)) {
        file_.fail(
            "Namespace declaration statement has to be the very first statement or after any declare call in "
            "the script");
    }
}

// Whether nothing but declare() comes before it in the file. A namespace may follow empty statements too.
bool FunctionCompiler::is_first_statement(const ast::Stmt& statement) const {
    for (const ast::Stmt* each : file_.statements) {
        if (each == &statement) return true;
        const bool is_empty = each->is<ast::Block>() && each->as<ast::Block>().statements.empty();
        if (!each->is<ast::Declare>() && !is_empty) return false;
    }
    return false;
}

void FunctionCompiler::declare_directives(const ast::Declare& declare) {
    for (const ast::Definition& directive : declare.directives) {
        const bool is_encoding = equals_ignoring_case(directive.name, "encoding");
        if (!ast::is_scalar_literal(*directive.value)) {
            if (is_encoding) file_.fail("Encoding must be a literal");
            file_.fail("declare({}) value must be a literal", directive.name);
        }
        if (is_encoding) {
            file_.warn(
                Severity::CompileWarning,
                "declare(encoding=...) ignored because Zend multibyte feature is turned off by settings");
            if (!is_first_statement(declare)) {
                file_.fail("Encoding declaration pragma must be the very first statement in the script");
            }
        } else if (equals_ignoring_case(directive.name, "strict_types")) {
            declare_strict_types(declare, *directive.value);
        } else if (!equals_ignoring_case(directive.name, "ticks")) {
            file_.warn(Severity::CompileWarning, "Unsupported declare '{}'", directive.name);
        }
    }
    if (declare.body) statement(*declare.body);
}

void FunctionCompiler::declare_strict_types(const ast::Declare& declare, const ast::Expr& value) {
    if (!is_first_statement(declare)) {
        file_.fail("strict_types declaration must be the very first statement in the script");
    }
    if (declare.body) file_.fail("strict_types declaration must not use block mode");
    const auto* number = value.try_as<ast::IntLiteral>();
    if (!number || number->value > 1) file_.fail("strict_types declaration must have 0 or 1 as its value");
    if (number->value == 1) function_.strict_types = file_.strict_types = true;
}

void FunctionCompiler::declare_constants(const ast::Constants& statement) {
    if (!statement.attributes.empty() && statement.constants.size() > 1)
        file_.fail("Cannot apply attributes to multiple constants at once");
    check_attributes(scope_, statement.attributes, AttributeTarget::Constant);
    const size_t annotations_at = file_.unit.annotations.size();
    const bool is_annotated = compile_annotations(scope_, {.attributes = statement.attributes}) != nullptr;
    const auto annotations = static_cast<uint32_t>(is_annotated ? annotations_at + 1 : 0);
    for (const ast::Definition& definition : statement.constants) {
        check_constant_expression(scope_, *definition.value, AllowsNew::Yes);
        for (const std::string_view reserved : {"true", "false", "null"}) {
            if (equals_ignoring_case(definition.name, reserved)) {
                file_.fail("Cannot redeclare constant '{}'", definition.name);
            }
        }
        const Operand name = emitter_.name(file_.names.declare(ast::SymbolKind::Constant, definition.name));
        const Operand value = constant_expression(*definition.value);
        file_.line = statement.line;
        emitter_.emit({.opcode = Opcode::DECLARE_CONST, .op1 = name, .op2 = value, .extended = annotations});
    }
}

void FunctionCompiler::declare_class(const ast::Class& source, bool is_top_level) {
    emitter_.emit({.opcode = Opcode::DECLARE_CLASS, .extended = compile_class(scope_, source, is_top_level)});
}

} // namespace calf::compiler
