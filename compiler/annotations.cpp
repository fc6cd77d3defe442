#include "compiler/annotations.h"

#include <memory>

#include "compiler/constant_expressions.h"
#include "frontend/printer.h"

namespace calf::compiler {
namespace {

Initializer compile_for_reflection(const Scope& scope, const ast::Expr& expr) {
    Unit& unit = scope.file.unit;
    Initializer initializer = compile_initializer(scope, expr, AllowsNew::Yes);
    if (initializer.thunk != nullptr) {
        // A constant expression declares no function, so its thunk is the last.
        unit.annotation_thunks.push_back(std::move(unit.functions.back()));
        unit.functions.pop_back();
    }
    return initializer;
}

// A lone constant has its name resolved.
std::string source_of(const Scope& scope, const ast::Expr& expr) {
    const NameResolver& names = scope.file.names;
    if (const auto* constant = expr.try_as<ast::Constant>()) {
        return names.resolve(ast::SymbolKind::Constant, *constant->name).name;
    }
    const auto* member = expr.try_as<ast::ClassConstant>();
    const auto* owner = member ? member->class_ref->try_as<ast::Name>() : nullptr;
    if (owner == nullptr || class_keyword(*owner)) return ast::print({.value = &expr});
    return fmt::format("\\{}::{}", names.resolve_class(*owner), member->name);
}

AttributeDeclaration compile_attribute(const Scope& scope, const ast::Attribute& source) {
    AttributeDeclaration attribute{intern(scope.file.names.resolve_class(*source.name))};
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
