#include "compiler/class_compiler.h"

#include <memory>
#include <unordered_set>

#include "compiler/annotations.h"
#include "compiler/attributes.h"
#include "compiler/constant_expressions.h"
#include "compiler/function_compiler.h"
#include "compiler/magic_methods.h"
#include "compiler/property_compiler.h"
#include "compiler/types.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

// Keeps the names of anonymous classes apart across an engine's files.
struct AnonymousClasses {
    uint32_t count = 0;
};

ClassKind kind_of(ast::ClassForm form) {
    switch (form) {
    case ast::ClassForm::Interface:
        return ClassKind::Interface;
    case ast::ClassForm::Trait:
        return ClassKind::Trait;
    case ast::ClassForm::Enum:
        return ClassKind::Enum;
    case ast::ClassForm::Class:
        break;
    }
    return ClassKind::Class;
}

class ClassCompiler {
public:
    ClassCompiler(FileContext& file, ClassDeclaration& declaration)
        : file_(file), class_(declaration), context_{declaration}, scope_{file, &context_} {}

    void compile(const ast::Class& source) {
        compile_header(source);
        class_.allows_dynamic_properties =
            check_attributes(scope_, source.attributes, AttributeTarget::Class).allows_dynamic_properties;
        class_.annotations = compile_annotations(scope_, {source.doc_comment, source.attributes});
        for (const ast::Stmt* member : source.members) {
            compile_member(*member);
        }
    }

private:
    bool is(ClassKind kind) const { return class_.kind == kind; }

    StringRef resolve(const ast::Name& name, std::string_view role) const {
        return intern(file_.names.resolve_declared_class(name, role));
    }

    void compile_header(const ast::Class& source) {
        class_.kind = kind_of(source.form);
        check_name(source.name);
        class_.modifiers = to_modifiers(source.modifiers);
        class_.modifiers.is_final |= is(ClassKind::Enum);
        class_.is_anonymous = source.name.empty();
        if (!class_.is_anonymous)
            class_.name = intern(file_.names.declare(ast::SymbolKind::Class, source.name));
        if (source.parent) class_.parent = resolve(*source.parent, "class name");
        for (const ast::Name* name : source.interfaces) {
            class_.interfaces.push_back(resolve(*name, "interface name"));
        }
        if (class_.is_anonymous) class_.name = intern(anonymous_name());
        if (source.backing_type) class_.backing_type = compile_backing_type(*source.backing_type);
    }

    void check_name(std::string_view name) const {
        const std::string_view article = is(ClassKind::Interface) || is(ClassKind::Enum) ? "an" : "a";
        if (is_reserved_class_name(name)) {
            file_.fail("Cannot use \"{}\" as {} {} name as it is reserved", name, article,
                       kind_name(class_.kind));
        }
        if (name == "_") {
            file_.warn(Severity::Deprecated, "Using \"_\" as {} {} name is deprecated since 8.4", article,
                       kind_name(class_.kind));
        }
    }

    std::string anonymous_name() const {
        std::string_view prefix = "class";
        if (!class_.interfaces.empty()) prefix = *class_.interfaces.front();
        if (class_.parent) prefix = *class_.parent;
        return fmt::format("{}@anonymous{}{}:{}${:x}", prefix, '\0', *file_.unit.file, class_.line,
                           runtime().state<AnonymousClasses>().count++);
    }

    TypeMask compile_backing_type(const ast::Type& written) const {
        const TypeDeclaration type = compile_type(scope_, written);
        if (!type.classes.empty() || (type.mask != may_be::kInt && type.mask != may_be::kString)) {
            file_.fail("Enum backing type must be int or string, {} given", type.to_string());
        }
        return type.mask;
    }

    void compile_member(const ast::Stmt& member) {
        file_.line = member.line;
        switch (member.kind) {
        case ast::Kind::Function:
            return compile_method(member.as<ast::Function>());
        case ast::Kind::Properties:
            return compile_properties(scope_, member.as<ast::Properties>());
        case ast::Kind::ClassConstants:
            return compile_constants(member.as<ast::ClassConstants>());
        case ast::Kind::EnumCase:
            return compile_case(member.as<ast::EnumCase>());
        default:
            return compile_trait_use(member.as<ast::TraitUse>());
        }
    }

    void compile_method(const ast::Function& source) {
        FunctionDeclaration& method = file_.add_function(FunctionDeclaration::Kind::Method);
        method.name = intern(source.name);
        method.modifiers = to_modifiers(source.modifiers);
        check_method_modifiers(source, method.modifiers);
        method.modifiers.is_abstract |= is(ClassKind::Interface);
        check_method_body(source, method.modifiers);
        if (!method_names_.insert(lowercase(source.name)).second) {
            file_.fail("Cannot redeclare {}::{}()", context_.name(), source.name);
        }
        class_.methods.push_back(&method);

        FunctionCompiler({file_, &context_, &method}, method).compile_function(source);
        file_.line = source.line;
        check_magic_method(scope_, method);
    }

    void check_method_modifiers(const ast::Function& method, const Modifiers& modifiers) const {
        if (modifiers.is_final && modifiers.visibility == Visibility::Private &&
            !equals_ignoring_case(method.name, "__construct")) {
            file_.warn(Severity::CompileWarning,
                       "Private methods cannot be final as they are never overridden by other classes");
        }
        if (modifiers.is_abstract) check_abstract_method(method.name);
        if (!is(ClassKind::Interface)) return;
        if (modifiers.visibility != Visibility::Public) {
            file_.fail("Access type for interface method {}::{}() must be public", context_.name(),
                       method.name);
        }
        if (modifiers.is_final)
            file_.fail("Interface method {}::{}() must not be final", context_.name(), method.name);
    }

    void check_abstract_method(std::string_view name) const {
        if (class_.modifiers.is_abstract || is(ClassKind::Trait)) return;
        if (class_.is_anonymous) file_.fail("Anonymous class method {}() must not be abstract", name);
        if (is(ClassKind::Class)) {
            file_.fail("Class {} declares abstract method {}() and must therefore be declared abstract",
                       context_.name(), name);
        }
        file_.fail("{} method {}::{}() must not be abstract", is(ClassKind::Enum) ? "Enum" : "Interface",
                   context_.name(), name);
    }

    void check_method_body(const ast::Function& method, const Modifiers& modifiers) const {
        if (!modifiers.is_abstract) {
            if (!method.body)
                file_.fail("Non-abstract method {}::{}() must contain body", context_.name(), method.name);
            return;
        }
        const std::string_view what = is(ClassKind::Interface) ? "Interface" : "Abstract";
        if (modifiers.visibility == Visibility::Private && !is(ClassKind::Trait)) {
            file_.fail("{} function {}::{}() cannot be declared private", what, context_.name(), method.name);
        }
        if (method.body)
            file_.fail("{} function {}::{}() cannot contain body", what, context_.name(), method.name);
    }

    void compile_constants(const ast::ClassConstants& group) {
        check_attributes(scope_, group.attributes, AttributeTarget::ClassConstant);
        const Modifiers modifiers = to_modifiers(group.modifiers);
        for (const ast::Definition& definition : group.constants) {
            if (modifiers.is_final && modifiers.visibility == Visibility::Private) {
                file_.fail("Private constant {}::{} cannot be final as it is not visible to other classes",
                           context_.name(), definition.name);
            }
            ConstantDeclaration constant{intern(definition.name), modifiers};
            constant.line = definition.line;
            if (group.type) constant.type = compile_type(scope_, *group.type);
            constant.value = compile_initializer(scope_, *definition.value, AllowsNew::No);
            check_constant_type(constant);
            constant.annotations = compile_annotations(scope_, {definition.doc_comment, group.attributes});
            add_constant(std::move(constant));
        }
    }

    void check_constant_type(ConstantDeclaration& constant) const {
        const TypeDeclaration& type = constant.type;
        if (!type.is_declared() || type.is_mixed()) return;
        if (type.mask & (may_be::kVoid | may_be::kNever | may_be::kCallable)) {
            file_.fail("Class constant {}::{} cannot have type {}", context_.name(), *constant.name,
                       type.to_string());
        }
        Value& value = constant.value.value;
        if (value.is_undef() || accepts_default(type, value)) return;
        file_.fail("Cannot use {} as value for class constant {}::{} of type {}", type_name(value),
                   context_.name(), *constant.name, type.to_string());
    }

    void compile_case(const ast::EnumCase& source) {
        if (!is(ClassKind::Enum)) file_.fail("Case can only be used in enums");
        if (class_.backing_type != 0 && !source.value) {
            file_.fail("Case {} of backed enum {} must have a value", source.name, context_.name());
        }
        if (class_.backing_type == 0 && source.value) {
            file_.fail("Case {} of non-backed enum {} must not have a value", source.name, context_.name());
        }
        const Initializer value =
            source.value ? compile_initializer(scope_, *source.value, AllowsNew::No) : Initializer{};
        check_attributes(scope_, source.attributes, AttributeTarget::ClassConstant);
        add_constant({intern(source.name),
                      {},
                      value,
                      true,
                      source.line,
                      compile_annotations(scope_, {source.doc_comment, source.attributes})});
    }

    void add_constant(ConstantDeclaration constant) {
        const std::string_view name = *constant.name;
        if (is(ClassKind::Interface) && constant.modifiers.visibility != Visibility::Public) {
            file_.fail("Access type for interface constant {}::{} must be public", context_.name(), name);
        }
        if (equals_ignoring_case(name, "class")) {
            file_.fail("A class constant must not be called 'class'; it is reserved for class name fetching");
        }
        if (!context_.constants.add(name, class_.constants.size())) {
            file_.fail("Cannot redefine class constant {}::{}", context_.name(), name);
        }
        class_.constants.push_back(std::move(constant));
    }

    void compile_trait_use(const ast::TraitUse& use) {
        for (const ast::Name* name : use.traits) {
            if (is(ClassKind::Interface)) {
                file_.fail("Cannot use traits inside of interfaces. {} is used in {}", name->text,
                           context_.name());
            }
            class_.traits.push_back(resolve(*name, "trait name"));
        }
        for (const ast::TraitRule& rule : use.rules) {
            compile_trait_rule(rule);
        }
    }

    void compile_trait_rule(const ast::TraitRule& rule) {
        if (rule.modifiers & (ast::kStatic | ast::kAbstract)) {
            file_.fail("Cannot use \"{}\" as method modifier in trait alias",
                       rule.modifiers & ast::kStatic ? "static" : "abstract");
        }
        const StringRef trait = rule.trait ? resolve(*rule.trait, "trait name") : nullptr;
        if (rule.excluded.empty()) {
            const StringRef alias = rule.alias.empty() ? StringRef() : intern(rule.alias);
            const Modifiers modifiers = to_modifiers(rule.modifiers);
            const bool changes_visibility = rule.modifiers != 0 && !modifiers.is_final;
            class_.trait_aliases.push_back({trait, intern(rule.method), alias, changes_visibility,
                                            modifiers.visibility, modifiers.is_final});
            return;
        }
        TraitPrecedence precedence{trait, intern(rule.method)};
        for (const ast::Name* name : rule.excluded) {
            precedence.excluded.push_back(resolve(*name, "trait name"));
        }
        class_.trait_precedences.push_back(std::move(precedence));
    }

    FileContext& file_;
    ClassDeclaration& class_;
    ClassContext context_;
    Scope scope_;
    std::unordered_set<std::string> method_names_;
};

} // namespace

Modifiers to_modifiers(ast::Modifiers written) {
    return {.visibility = written & ast::kPrivate     ? Visibility::Private
                          : written & ast::kProtected ? Visibility::Protected
                                                      : Visibility::Public,
            .is_static = (written & ast::kStatic) != 0,
            .is_abstract = (written & ast::kAbstract) != 0,
            .is_final = (written & ast::kFinal) != 0,
            .is_readonly = (written & ast::kReadonly) != 0};
}

uint32_t compile_class(const Scope& outer, const ast::Class& source, bool is_top_level) {
    FileContext& file = outer.file;
    file.line = source.line;
    if (outer.cls && !source.name.empty()) file.fail("Class declarations may not be nested");

    const auto index = static_cast<uint32_t>(file.unit.classes.size());
    ClassDeclaration& declaration = *file.unit.classes.emplace_back(std::make_unique<ClassDeclaration>());
    declaration.unit = &file.unit;
    declaration.line = source.line;
    declaration.end_line = source.end_line;
    declaration.is_top_level = is_top_level;
    ClassCompiler(file, declaration).compile(source);
    file.line = source.line;
    return index;
}

} // namespace calf::compiler
