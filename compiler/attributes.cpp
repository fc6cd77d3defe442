#include "compiler/attributes.h"

#include <unordered_set>

#include "compiler/constant_expressions.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

struct KnownAttribute {
    std::string_view name;
    AttributeTarget target;
    bool BuiltinAttributes::*flag;
};

constexpr KnownAttribute kKnownAttributes[] = {
    {"Attribute", AttributeTarget::Class, &BuiltinAttributes::declares_attribute},
    {"AllowDynamicProperties", AttributeTarget::Class, &BuiltinAttributes::allows_dynamic_properties},
    {"ReturnTypeWillChange", AttributeTarget::Method, &BuiltinAttributes::return_type_will_change},
    {"SensitiveParameter", AttributeTarget::Parameter, &BuiltinAttributes::is_sensitive},
};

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

BuiltinAttributes check_attributes(const Scope& scope, ast::Attributes attributes, AttributeTarget target) {
    BuiltinAttributes found;
    for (const ast::Attribute& attribute : attributes) {
        const std::string name = scope.file.names.resolve_class(*attribute.name);
        check_arguments(scope, attribute.arguments);
        for (const KnownAttribute& known : kKnownAttributes) {
            if (!equals_ignoring_case(name, known.name)) continue;
            if (target != known.target) {
                scope.file.fail("Attribute \"{}\" cannot target {} (allowed targets: {})", name,
                                target_name(target), target_name(known.target));
            }
            if (found.*known.flag) scope.file.fail("Attribute \"{}\" must not be repeated", name);
            found.*known.flag = true;
        }
    }
    return found;
}

} // namespace calf::compiler
