#include "compiler/types.h"

#include <algorithm>
#include <vector>

#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

using Intersection = std::vector<ClassName>;

struct BuiltinType {
    std::string_view name;
    TypeMask mask;
};

constexpr BuiltinType kBuiltinTypes[] = {
    {"int", may_be::kInt},       {"string", may_be::kString},     {"array", may_be::kArray},
    {"bool", may_be::kBool},     {"void", may_be::kVoid},         {"float", may_be::kFloat},
    {"null", may_be::kNull},     {"false", may_be::kFalse},       {"true", may_be::kTrue},
    {"mixed", may_be::kAny},     {"callable", may_be::kCallable}, {"iterable", may_be::kArray},
    {"object", may_be::kObject}, {"static", may_be::kStatic},     {"never", may_be::kNever},
};

// Class names that were probably meant as built-in types.
struct Confusable {
    std::string_view name;
    std::string_view meant;
};

constexpr Confusable kConfusables[] = {
    {"boolean", "bool"}, {"integer", "int"}, {"double", "float"}, {"resource"}};

bool contains(const Intersection& classes, const ClassName& wanted) {
    return std::any_of(classes.begin(), classes.end(),
                       [&](const ClassName& each) { return equals_ignoring_case(*each.name, *wanted.name); });
}

bool includes(const Intersection& whole, const Intersection& part) {
    return std::all_of(part.begin(), part.end(),
                       [&](const ClassName& each) { return contains(whole, each); });
}

std::string spell(const Intersection& classes) {
    return TypeDeclaration{.classes = {classes}}.to_string();
}

class TypeCompiler {
public:
    explicit TypeCompiler(const Scope& scope) : scope_(scope), file_(scope.file) {}

    TypeDeclaration compile(const ast::Type& type) const {
        switch (type.form) {
        case ast::Type::Form::Named:
            return named(*type.name);
        case ast::Type::Form::Nullable:
            return standalone_checked(nullable(named(*type.name)));
        case ast::Type::Form::Intersection:
            return intersection_of(type.members);
        case ast::Type::Form::Union:
            break;
        }
        return standalone_checked(union_of(type.members));
    }

private:
    TypeDeclaration named(const ast::Name& name) const {
        for (const BuiltinType& builtin : kBuiltinTypes) {
            if (!equals_ignoring_case(name.text, builtin.name)) continue;
            // A keyword is no longer one after a backslash.
            const bool is_keyword =
                builtin.name == "array" || builtin.name == "callable" || builtin.name == "static";
            if (!is_keyword || name.form == ast::NameForm::Unqualified) return builtin_type(name, builtin);
        }
        const std::string resolved = file_.names.resolve_class(name);
        if (const std::optional<OperandKind> keyword = class_keyword(name)) {
            scope_.check_class_keyword(*keyword);
            if (scope_.knows_class() && !scope_.cls->declaration.is_anonymous)
                return {.classes = {{{class_meant_by(*keyword)}}}};
        } else if (is_reserved_class_name(resolved)) {
            file_.fail("Cannot use \"{}\" as a type name as it is reserved", resolved);
        }
        warn_if_confusable(name, resolved);
        return {.classes = {{{intern(resolved)}}}};
    }

    const StringRef& class_meant_by(OperandKind keyword) const {
        const ClassDeclaration& cls = scope_.cls->declaration;
        return keyword == OperandKind::Self ? cls.name : cls.parent;
    }

    TypeDeclaration builtin_type(const ast::Name& name, const BuiltinType& builtin) const {
        if (name.form != ast::NameForm::Unqualified) {
            file_.fail("Type declaration '{}' must be unqualified", builtin.name);
        }
        if (builtin.mask == may_be::kStatic) scope_.check_class_keyword(OperandKind::Static);
        if (builtin.name == "iterable") return {builtin.mask, {{{intern("Traversable")}}}, true};
        return {builtin.mask};
    }

    void warn_if_confusable(const ast::Name& name, std::string_view resolved) const {
        for (const auto& [written, meant] : kConfusables) {
            if (name.text != written || name.form != ast::NameForm::Unqualified) continue;
            if (file_.names.is_imported(ast::SymbolKind::Class, written)) return;
            const std::string problem =
                meant.empty()
                    ? "is not a supported builtin type and will be interpreted as a class name."
                    : fmt::format("will be interpreted as a class name. Did you mean \"{}\"?", meant);
            const bool in_namespace = !file_.names.current_namespace().empty();
            file_.warn(Severity::CompileWarning, R"("{}" {} Write "\{}"{} to suppress this warning)", written,
                       problem, resolved, in_namespace ? " or import the class with \"use\"" : "");
        }
    }

    TypeDeclaration nullable(TypeDeclaration type) const {
        if (type.is_mixed())
            file_.fail("Type mixed cannot be marked as nullable since mixed already includes null");
        if (type.allows_null()) file_.fail("null cannot be marked as nullable");
        type.mask |= may_be::kNull;
        return type;
    }

    // For a type of several parts.
    TypeDeclaration standalone_checked(TypeDeclaration type) const {
        if (type.mask & may_be::kVoid) file_.fail("Void can only be used as a standalone type");
        if (type.mask & may_be::kNever) file_.fail("never can only be used as a standalone type");
        return type;
    }

    TypeDeclaration intersection_of(ast::List<const ast::Type*> members) const {
        Intersection classes;
        for (const ast::Type* member : members) {
            const TypeDeclaration part = named(*member->name);
            if (part.mask != 0 || class_keyword(*part.classes[0][0].name)) {
                file_.fail("Type {} cannot be part of an intersection type", part.to_string());
            }
            const ClassName& name = part.classes[0][0];
            if (contains(classes, name)) file_.fail("Duplicate type {} is redundant", *name.name);
            classes.push_back(name);
        }
        return {.classes = {std::move(classes)}};
    }

    TypeDeclaration union_of(ast::List<const ast::Type*> members) const {
        TypeDeclaration type;
        bool names_a_class = false; // `iterable` does not count.
        for (const ast::Type* member : members) {
            TypeDeclaration part = compile(*member);
            add_builtins(type, part.mask);
            type.says_iterable |= part.says_iterable;
            names_a_class |= part.mask == 0 || part.mask == may_be::kStatic;
            if (part.classes.empty()) continue;
            for (const Intersection& earlier : type.classes) {
                check_not_redundant(earlier, part.classes[0]);
            }
            type.classes.push_back(std::move(part.classes[0]));
        }
        if ((type.mask & may_be::kObject) && names_a_class) {
            file_.fail("Type {} contains both object and a class type, which is redundant", type.to_string());
        }
        return type;
    }

    void add_builtins(TypeDeclaration& type, TypeMask mask) const {
        if (mask == may_be::kAny) file_.fail("Type mixed can only be used as a standalone type");
        if (const TypeMask overlap = type.mask & mask) {
            file_.fail("Duplicate type {} is redundant", TypeDeclaration{overlap}.to_string());
        }
        if ((type.mask & may_be::kBool) && (mask & may_be::kBool)) {
            file_.fail("Type contains both true and false, bool should be used instead");
        }
        type.mask |= mask;
    }

    void check_not_redundant(const Intersection& earlier, const Intersection& later) const {
        const Intersection& smaller = later.size() < earlier.size() ? later : earlier;
        const Intersection& larger = later.size() < earlier.size() ? earlier : later;
        if (!includes(larger, smaller)) return;
        if (larger.size() == 1) file_.fail("Duplicate type {} is redundant", spell(later));
        if (larger.size() == smaller.size()) {
            file_.fail("Type {} is redundant with type {}", spell(later), spell(earlier));
        }
        file_.fail("Type {} is redundant as it is more restrictive than type {}", spell(larger),
                   spell(smaller));
    }

    const Scope& scope_;
    const FileContext& file_;
};

} // namespace

TypeDeclaration compile_type(const Scope& scope, const ast::Type& type) {
    return TypeCompiler(scope).compile(type);
}

bool accepts_default(const TypeDeclaration& type, Value& value) {
    if (type.plain_mask() & mask_of(value.type())) return true;
    if (!value.is_int() || !(type.mask & may_be::kFloat)) return false;
    value = static_cast<double>(value.as_int());
    return true;
}

void check_generator_return_type(const FileContext& file, const TypeDeclaration& type) {
    if (type.plain_mask() & may_be::kObject) return;
    for (const Intersection& classes : type.classes) {
        for (const std::string_view supertype : {"Generator", "Iterator", "Traversable"}) {
            if (contains(classes, {intern(supertype)})) return;
        }
    }
    file.fail("Generator return type must be a supertype of Generator, {} given", type.to_string());
}

} // namespace calf::compiler
