#include "compiler/property_compiler.h"

#include <algorithm>

#include "compiler/annotations.h"
#include "compiler/attributes.h"
#include "compiler/class_compiler.h"
#include "compiler/constant_expressions.h"
#include "compiler/hooks.h"
#include "compiler/types.h"
#include "runtime/operations/conversions.h"

namespace calf::compiler {
namespace {

// What a property and a promoted parameter have in common.
struct WrittenProperty {
    ast::Modifiers modifiers;
    const ast::Type* type;
    const ast::Hooks* hooks;
};

void check_property_default(const FileContext& file, std::string_view full_name,
                            PropertyDeclaration& property) {
    Value& value = property.default_value.value;
    if (value.is_undef() || accepts_default(property.type, value)) return;
    const bool is_intersection =
        property.type.classes.size() == 1 && property.type.classes[0].size() > 1 && property.type.mask == 0;
    if (value.is_null() && !is_intersection) {
        const TypeDeclaration nullable{property.type.mask | may_be::kNull, property.type.classes};
        file.fail(
            "Default value for property of type {} may not be null. Use the nullable type {} to allow null "
            "default value",
            property.type.to_string(), nullable.to_string());
    }
    file.fail("Cannot use {} as default value for property {} of type {}", type_name(value), full_name,
              property.type.to_string());
}

void check_readonly(const FileContext& file, std::string_view full_name,
                    const PropertyDeclaration& property) {
    if (!property.type.is_declared()) file.fail("Readonly property {} must have type", full_name);
    if (property.default_value.is_present())
        file.fail("Readonly property {} cannot have default value", full_name);
    if (property.modifiers.is_static) file.fail("Static property {} cannot be readonly", full_name);
}

void apply_set_visibility(const FileContext& file, std::string_view full_name, ast::Modifiers written,
                          PropertyDeclaration& property) {
    Modifiers& modifiers = property.modifiers;
    Visibility wanted =
        std::max(modifiers.visibility, modifiers.is_readonly ? Visibility::Protected : Visibility::Public);
    if (written & ast::kSetVisibility) {
        if (!property.type.is_declared())
            file.fail("Property with asymmetric visibility {} must have type", full_name);
        wanted = written & ast::kPrivateSet     ? Visibility::Private
                 : written & ast::kProtectedSet ? Visibility::Protected
                                                : Visibility::Public;
    }
    if (wanted < modifiers.visibility)
        file.fail("Visibility of property {} must not be weaker than set visibility", full_name);
    if (wanted == modifiers.visibility) return;
    modifiers.set_visibility = wanted;
    modifiers.is_final |= wanted == Visibility::Private;
}

void declare_property(const Scope& scope, const WrittenProperty& written, PropertyDeclaration property) {
    const FileContext& file = scope.file;
    ClassDeclaration& cls = scope.cls->declaration;
    const std::string full_name = fmt::format("{}::${}", scope.cls->name(), *property.name);
    if (property.modifiers.is_final && property.modifiers.visibility == Visibility::Private)
        file.fail("Property cannot be both final and private");
    if (property.type.mask & (may_be::kVoid | may_be::kNever | may_be::kCallable)) {
        file.fail("Property {} cannot have type {}", full_name, property.type.to_string());
    }
    if (!scope.cls->properties.add(*property.name, cls.properties.size()))
        file.fail("Cannot redeclare {}", full_name);
    check_property_default(file, full_name, property);

    property.modifiers.is_readonly |= cls.modifiers.is_readonly;
    if (property.modifiers.is_readonly) check_readonly(file, full_name, property);
    apply_set_visibility(file, full_name, written.modifiers, property);
    if (written.hooks) {
        compile_hooks(scope, *written.hooks, written.type, property);
    } else if (!property.type.is_declared() && !property.default_value.is_present()) {
        property.default_value.value = nullptr;
    }
    cls.properties.push_back(std::move(property));
}

void check_interface_property(const FileContext& file, const ast::Properties& group) {
    if (group.modifiers & ast::kFinal) file.fail("Property in interface cannot be final");
    if (group.modifiers & (ast::kProtected | ast::kPrivate))
        file.fail("Property in interface cannot be protected or private");
    if (group.modifiers & ast::kAbstract) {
        file.fail("Property in interface cannot be explicitly abstract. All interface members are implicitly "
                  "abstract");
    }
    if (!group.hooks) file.fail("Interfaces may only include hooked properties");
}

} // namespace

void compile_properties(const Scope& scope, const ast::Properties& group) {
    const FileContext& file = scope.file;
    const ClassKind kind = scope.cls->declaration.kind;
    if (kind == ClassKind::Enum) file.fail("Enum {} cannot include properties", scope.cls->name());
    if (kind == ClassKind::Interface) check_interface_property(file, group);
    if ((group.modifiers & ast::kAbstract) && !group.hooks)
        file.fail("Only hooked properties may be declared abstract");

    for (const ast::Definition& definition : group.properties) {
        PropertyDeclaration property{intern(definition.name), to_modifiers(group.modifiers)};
        scope.cls->property = property.name;
        property.modifiers.is_abstract |= kind == ClassKind::Interface;
        property.line = definition.line;
        property.must_override =
            check_attributes(scope, group.attributes, AttributeTarget::Property).overrides;
        if (group.type) property.type = compile_type(scope, *group.type);
        if (definition.value)
            property.default_value = compile_initializer(scope, *definition.value, AllowsNew::No);
        property.annotations =
            compile_annotations(scope, {definition.doc_comment, group.attributes,
                                        property.default_value.thunk ? definition.value : nullptr});
        declare_property(scope, {group.modifiers, group.type, group.hooks}, std::move(property));
    }
    scope.cls->property = nullptr;
}

PropertyDeclaration& promote_parameter(const Scope& scope, const ast::Parameter& source,
                                       const Parameter& compiled) {
    PropertyDeclaration property{compiled.name, to_modifiers(source.modifiers), compiled.type};
    property.line = source.line;
    property.annotations = compiled.annotations;
    declare_property(scope, {source.modifiers, source.type, source.hooks}, std::move(property));
    return scope.cls->declaration.properties.back();
}

} // namespace calf::compiler
