#include "compiler/place.h"

#include <algorithm>

namespace calf::compiler {
namespace {

// The expression that an element or property is fetched from.
const ast::Expr* container_of(const ast::Expr& expr) {
    if (const auto* index = expr.try_as<ast::Index>()) return index->base;
    if (const auto* property = expr.try_as<ast::Property>()) return property->object;
    return nullptr;
}

const ast::Expr* previous_link(const ast::Expr& expr) {
    if (const auto* call = expr.try_as<ast::MethodCall>()) return call->object;
    if (const auto* call = expr.try_as<ast::StaticCall>()) return call->class_ref;
    if (const auto* property = expr.try_as<ast::StaticProperty>()) return property->class_ref;
    return container_of(expr);
}

} // namespace

std::string_view variable_name(const ast::Expr& expr) {
    const auto* variable = expr.try_as<ast::Variable>();
    const auto* name = variable ? variable->name->try_as<ast::StringLiteral>() : nullptr;
    return name ? name->value : std::string_view();
}

bool has_nullsafe(const ast::Expr& expr) {
    for (const ast::Expr* link = &expr; link; link = previous_link(*link)) {
        if (link->is<ast::Property>() && link->as<ast::Property>().nullsafe) return true;
        if (link->is<ast::MethodCall>() && link->as<ast::MethodCall>().nullsafe) return true;
    }
    return false;
}

bool has_append(const ast::Expr& expr) {
    for (const ast::Expr* link = &expr; link; link = container_of(*link)) {
        if (link->is<ast::Index>() && !link->as<ast::Index>().index) return true;
    }
    return false;
}

const ast::Expr& base_of(const ast::Expr& expr) {
    const ast::Expr* base = &expr;
    while (const ast::Expr* container = container_of(*base)) {
        base = container;
    }
    return *base;
}

bool is_writable(const ast::Expr& expr) {
    return ast::is_variable_or_call(base_of(expr)) && !has_nullsafe(expr);
}

bool takes_references(const ast::Expr& pattern) {
    const auto* array = pattern.try_as<ast::ArrayLiteral>();
    return array && std::any_of(array->items.begin(), array->items.end(), [](const ast::ArrayItem& item) {
               return item.by_reference || (item.value && takes_references(*item.value));
           });
}

} // namespace calf::compiler
