#include "compiler/attributes.h"

#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/constant_expressions.h"
#include "runtime/classes/attributes.h"
#include "runtime/classes/class_table.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

using AttributeFlag = bool BuiltinAttributes::*;

struct KnownAttribute {
    std::string_view name;
    AttributeFlag flag;
};

constexpr KnownAttribute kKnownAttributes[] = {
    {"Attribute", &BuiltinAttributes::declares_attribute},
    {"AllowDynamicProperties", &BuiltinAttributes::allows_dynamic_properties},
    {"ReturnTypeWillChange", &BuiltinAttributes::return_type_will_change},
    {"SensitiveParameter", &BuiltinAttributes::is_sensitive},
    {"Override", &BuiltinAttributes::overrides},
    {"Deprecated", &BuiltinAttributes::is_deprecated},
    {"NoDiscard", &BuiltinAttributes::is_no_discard},
    {"DelayedTargetValidation", &BuiltinAttributes::delays_validation},
};

// Those that can have no return type, or only void.
constexpr std::string_view kMethodsWithoutResult[] = {"__construct", "__destruct", "__clone",      "__set",
                                                      "__unset",     "__wakeup",   "__unserialize"};

AttributeFlag flag_of_attribute(std::string_view name) {
    for (const KnownAttribute& known : kKnownAttributes) {
        if (equals_ignoring_case(name, known.name)) return known.flag;
    }
    return nullptr;
}

void check_arguments(const Scope& scope, const ast::Arguments& arguments) {
    if (arguments.makes_closure) scope.file.fail("Cannot create Closure as attribute argument");
    std::unordered_set<std::string_view> names;
    for (const ast::Argument& argument : arguments.items) {
        if (argument.unpacks) scope.file.fail("Cannot use unpacking in attribute argument list");
        if (argument.name.empty()) {
            if (!names.empty()) scope.file.fail("Cannot use positional argument after named argument");
        } else if (!names.insert(argument.name).second) {
            scope.file.fail("Duplicate named parameter ${}", argument.name);
        }
        check_constant_expression(scope, *argument.value, AllowsNew::Yes);
    }
}

} // namespace

BuiltinAttributes check_attributes(const Scope& scope, ast::Attributes attributes, AttributeTarget target,
                                   bool is_promoted) {
    BuiltinAttributes written;
    std::vector<std::string> builtin_names;
    std::string repeated;
    for (const ast::Attribute& attribute : attributes) {
        check_arguments(scope, attribute.arguments);
        std::string name = scope.file.names.resolve_class(*attribute.name);
        const AttributeFlag flag = flag_of_attribute(name);
        if (flag == nullptr) continue;
        if (std::exchange(written.*flag, true) && repeated.empty()) repeated = name;
        builtin_names.push_back(std::move(name));
    }

    BuiltinAttributes effective;
    for (const std::string& name : builtin_names) {
        const Class& cls = builtin_class(name);
        const bool is_for_property =
            is_promoted && allows_target(attribute_flags_of(cls), AttributeTarget::Property);
        const AttributePlace place{
            .target = is_for_property ? AttributeTarget::Property : target,
            .cls = scope.cls ? &scope.cls->declaration : nullptr,
            .is_hook = scope.function != nullptr && scope.function->hooked_property,
        };
        const std::string refusal = refusal_of_attribute(cls, name, place);
        if (!refusal.empty() && !written.delays_validation) scope.file.fail("{}", refusal);
        effective.*flag_of_attribute(name) = refusal.empty();
    }
    if (!repeated.empty()) scope.file.fail("Attribute \"{}\" must not be repeated", repeated);
    return effective;
}

void check_no_discard(const Scope& scope, const FunctionDeclaration& function) {
    const bool is_method = function.kind == FunctionDeclaration::Kind::Method;
    if (function.return_type.mask & (may_be::kVoid | may_be::kNever)) {
        scope.file.fail("A {} {} does not return a value, but #[\\NoDiscard] requires a return value",
                        function.return_type.mask & may_be::kVoid ? "void" : "never returning",
                        is_method ? "method" : "function");
    }
    for (const std::string_view name : kMethodsWithoutResult) {
        if (is_method && equals_ignoring_case(*function.name, name))
            scope.file.fail("Method {}::{} cannot be #[\\NoDiscard]", scope.cls->name(), *function.name);
    }
}

} // namespace calf::compiler
