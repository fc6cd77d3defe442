#include "compiler/annotations.h"

#include <algorithm>
#include <memory>

#include "compiler/constant_expressions.h"
#include "compiler/constant_folder.h"
#include "frontend/printer.h"

namespace calf::compiler {
namespace {

Initializer compile_for_reflection(const Scope& scope, const ast::Expr& expr) {
    Unit& unit = scope.file.unit;
    Initializer initializer = compile_initializer(scope, expr, AllowsNew::Yes);
    if (initializer.thunk != nullptr) {
        unit.annotation_thunks.push_back(std::move(unit.functions.back()));
        unit.functions.pop_back();
    }
    return initializer;
}

// The closure has just been compiled.
std::string source_of_closure(const Unit& unit, const ast::Function& closure) {
    const auto compiled = std::find_if(unit.functions.rbegin(), unit.functions.rend(), [&](const auto& each) {
        return each->kind == FunctionDeclaration::Kind::Closure && each->line == closure.line;
    });
    return fmt::format("Closure({})", *(*compiled)->name);
}

std::string source_of_class(const NameResolver& names, const ast::Name& name, bool follows_new) {
    if (class_keyword(name)) return std::string(name.text);
    const std::string resolved = names.resolve_class(name);
    const bool stays_as_written = resolved == name.text && name.form != ast::NameForm::FullyQualified;
    return stays_as_written && !follows_new ? resolved : "\\" + resolved;
}

std::string source_of(const Scope& scope, const ast::Expr& expr) {
    if (const auto* closure = expr.try_as<ast::Closure>())
        return source_of_closure(scope.file.unit, *closure->function);
    return ast::print(
        expr, [&](const ast::Name& name, ast::SymbolKind kind, bool follows_new) -> std::string {
            const NameResolver& names = scope.file.names;
            if (kind == ast::SymbolKind::Class) return source_of_class(names, name, follows_new);
            const bool is_keyword =
                ConstantFolder(scope, ConstantFolder::Names::Keep).fold_constant(name).has_value();
            return is_keyword ? std::string(name.text) : names.resolve(kind, name).name;
        });
}

AttributeDeclaration compile_attribute(const Scope& scope, const ast::Attribute& source) {
    AttributeDeclaration attribute{intern(scope.file.names.resolve_class(*source.name))};
    attribute.line = source.name->line;
    attribute.strict_types = scope.file.strict_types;
    for (const ast::Argument& written : source.arguments.items) {
        AttributeArgument& argument = attribute.arguments.emplace_back();
        if (!written.name.empty()) argument.name = intern(written.name);
        argument.value = compile_for_reflection(scope, *written.value);
        if (argument.value.thunk != nullptr) argument.source = source_of(scope, *written.value);
    }
    return attribute;
}

} // namespace

const Annotations* compile_annotations(const Scope& scope, const WrittenAnnotations& written) {
    if (written.doc_comment.empty() && written.attributes.empty() && !written.computed_default &&
        !written.is_promoted) {
        return nullptr;
    }
    Unit& unit = scope.file.unit;
    Annotations& annotations = *unit.annotations.emplace_back(std::make_unique<Annotations>());
    annotations.unit = &unit;
    annotations.doc_comment = written.doc_comment;
    annotations.is_promoted = written.is_promoted;
    for (const ast::Attribute& attribute : written.attributes) {
        annotations.attributes.push_back(compile_attribute(scope, attribute));
    }
    if (const ast::Expr* expr = written.computed_default) {
        if (written.is_parameter) annotations.default_value = compile_for_reflection(scope, *expr);
        annotations.default_source = source_of(scope, *expr);
    }
    return &annotations;
}

} // namespace calf::compiler
