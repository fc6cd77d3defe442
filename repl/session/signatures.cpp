#include "repl/session/signatures.h"

#include <vector>

#include "engine/command/excerpt.h"
#include "engine/source_texts.h"
#include "repl/session/places.h"
#include "repl/session/value_printer.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/function_table.h"
#include "runtime/calls/closure.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

std::string type_prefix(const TypeDeclaration& type) {
    return type.is_declared() ? type.to_string() + " " : "";
}

std::string describe_parameter(const Parameter& parameter) {
    return fmt::format("{}{}{}${}{}{}", type_prefix(parameter.type), parameter.by_reference ? "&" : "",
                       parameter.is_variadic ? "..." : "", *parameter.name,
                       parameter.default_text.empty() ? "" : " = ", parameter.default_text);
}

std::string member_keywords(const Modifiers& modifiers) {
    return fmt::format("{}{} {}{}", modifiers.is_abstract ? "abstract " : "",
                       visibility_name(modifiers.visibility), modifiers.is_static ? "static " : "",
                       modifiers.is_readonly ? "readonly " : "");
}

const Object* object_in(std::string_view place) {
    const Value* value = find_place(place);
    return value != nullptr && value->deref().is_object() ? &value->deref().as_object() : nullptr;
}

// A method with no comment of its own has that of the one which it overrides.
const Annotations* documented_annotations(const Function& function) {
    const Annotations* own = function.declaration.annotations;
    const bool says_inherit =
        own != nullptr && lowercase(own->doc_comment).find("@inheritdoc") != std::string::npos;
    const Annotations* inherited = function.root().declaration.annotations;
    const bool has_inherited = inherited != nullptr && !inherited->doc_comment.empty();
    return has_inherited && (own == nullptr || own->doc_comment.empty() || says_inherit) ? inherited : own;
}

class Describer {
public:
    explicit Describer(const Console& console) : console_(console) {}

    std::string function(const Function& function) const {
        return comment(documented_annotations(function)) + heading(function) +
               origin(function.declaration.unit, function.declaration.line);
    }

    // With its line break, and without the indentation that it had.
    std::string comment(const Annotations* annotations) const {
        if (annotations == nullptr || annotations->doc_comment.empty()) return "";
        std::string text;
        for (const std::string_view line : split_source_lines(annotations->doc_comment)) {
            const std::string margin = text.empty() ? "" : " ";
            text += console_.paint(Style::Faint, margin + safe_for_terminal(trimmed(line))) + "\n";
        }
        return text;
    }

    std::string property(const Property& member) const {
        return fmt::format("{}{}${}", keyword(member_keywords(member.modifiers)), type_prefix(member.type),
                           *member.name);
    }

    std::string class_and_members(const Class& cls) const {
        std::string text = comment(cls.declaration->annotations) + heading(cls) + " {\n";
        for (const ClassConstant* member : cls.constants) {
            if (is_shown(cls, member->owner, member->declaration->modifiers))
                text += fmt::format("    {};\n", class_constant(*member));
        }
        for (const Property* member : cls.properties) {
            if (is_shown(cls, member->owner, member->modifiers))
                text += fmt::format("    {};\n", property(*member));
        }
        for (const Function* member : cls.methods) {
            if (is_shown(cls, member->scope, member->modifiers))
                text += fmt::format("    {};\n", heading(*member));
        }
        return text + "}" + origin(cls.declaration->unit, cls.declaration->line);
    }

    std::string constant(std::string_view keywords, std::string_view name, const Value& value) const {
        const std::string text = keyword(keywords) + console_.paint(Style::Name, name);
        return value.is_undef() ? text : text + " = " + print_value(value, console_, kOneLineSummary);
    }

    // A value that takes code to compute is left out.
    std::string class_constant(const ClassConstant& member) const {
        const ConstantDeclaration& source = *member.declaration;
        const std::string keywords =
            source.is_enum_case ? "case " : member_keywords(source.modifiers) + "const ";
        return constant(keywords, *source.name, source.value.value);
    }

private:
    static bool is_shown(const Class& cls, const Class* owner, const Modifiers& modifiers) {
        return modifiers.visibility != Visibility::Private || (owner == &cls && !cls.is_builtin());
    }

    std::string keyword(std::string_view words) const { return console_.paint(Style::Keyword, words); }

    std::string heading(const Function& function) const {
        const bool is_method = function.declaration.kind == FunctionDeclaration::Kind::Method;
        return keyword((is_method ? member_keywords(function.modifiers) : "") + "function ") +
               (function.declaration.returns_reference ? "&" : "") +
               console_.paint(Style::Name, *function.name) + parameters_and_result_of(function.declaration);
    }

    std::string heading(const Class& cls) const {
        const bool is_class = cls.kind == ClassKind::Class;
        std::string text =
            keyword(fmt::format("{}{}{} ", is_class && cls.modifiers.is_abstract ? "abstract " : "",
                                is_class && cls.modifiers.is_final ? "final " : "", kind_name(cls.kind)));
        text += console_.paint(Style::Name, cls.display_name());
        if (cls.parent != nullptr) text.append(keyword(" extends ")).append(cls.parent->display_name());
        std::string separator = keyword(cls.kind == ClassKind::Interface ? " extends " : " implements ");
        for (const Class* interface : cls.interfaces) {
            text.append(std::exchange(separator, ", ")).append(interface->display_name());
        }
        return text;
    }

    std::string origin(const Unit* unit, uint32_t line) const {
        if (unit == nullptr) return "";
        return "\n" +
               console_.paint(Style::Faint, fmt::format("declared in {} on line {}", *unit->file, line));
    }

    const Console& console_;
};

// `Class::name` or `$object->name`.
struct MemberName {
    const Class* cls = nullptr;
    std::string_view name;
    bool is_property = false;
};

std::optional<MemberName> split_member(const NameScope& scope, std::string_view text) {
    const size_t colons = text.rfind("::");
    const size_t at = colons != std::string_view::npos ? colons : text.rfind("->");
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view name = text.substr(at + 2);
    return MemberName{find_class_in(scope, text.substr(0, at)), name.substr(name.starts_with('$') ? 1 : 0),
                      name.starts_with('$') || at != colons};
}

std::optional<std::string> describe_member(const MemberName& member, const Describer& describe) {
    if (member.cls == nullptr) return std::nullopt;
    if (!member.is_property) {
        const ClassConstant* const* found = member.cls->constants.find(member.name);
        if (found == nullptr) return std::nullopt;
        return describe.comment((*found)->declaration->annotations) + describe.class_constant(**found);
    }
    const Property* const* found = member.cls->properties.find(member.name);
    if (found == nullptr) return std::nullopt;
    const PropertyDeclaration* source = (*found)->declaration;
    return describe.comment(source != nullptr ? source->annotations : nullptr) + describe.property(**found);
}

} // namespace

std::string parameters_and_result_of(const FunctionDeclaration& function) {
    std::string text = "(";
    for (const Parameter& parameter : function.parameters) {
        text.append(text.size() == 1 ? "" : ", ").append(describe_parameter(parameter));
    }
    return text + (function.return_type.is_declared() ? "): " + function.return_type.to_string() : ")");
}

const Class* find_class_in(const NameScope& scope, std::string_view name) {
    if (name.starts_with('$')) {
        const Object* object = object_in(name);
        return object != nullptr ? &object->cls() : nullptr;
    }
    if (name == "self" || name == "static") return session_class();
    const Class* cls = load_class(scope.resolve(ast::SymbolKind::Class, name));
    return cls != nullptr ? cls : find_class(name);
}

const Function* find_function_in(const NameScope& scope, std::string_view name) {
    if (const Object* object = object_in(name)) {
        const Closure* closure = Closure::of(*object);
        return closure != nullptr ? closure->target.function : nullptr;
    }
    if (const std::optional<MemberName> member = split_member(scope, name))
        return member->cls != nullptr ? member->cls->find_method(member->name) : nullptr;
    const Function* function = runtime().functions->find(scope.resolve(ast::SymbolKind::Function, name));
    return function != nullptr ? function : runtime().functions->find(name);
}

std::optional<std::string> describe_declaration(std::string_view name, const NameScope& scope,
                                                const Console& console) {
    const Describer describe(console);
    if (const Function* function = find_function_in(scope, name)) return describe.function(*function);
    // A property that holds an object stands for that object.
    const std::optional<MemberName> member =
        object_in(name) == nullptr ? split_member(scope, name) : std::nullopt;
    if (member) return describe_member(*member, describe);
    for (const std::string& full_name : {scope.resolve(ast::SymbolKind::Constant, name), std::string(name)}) {
        if (const GlobalConstant* constant = find_global_constant(full_name))
            return describe.comment(constant->annotations) +
                   describe.constant("const ", full_name, constant->value);
    }
    if (const Class* cls = find_class_in(scope, name)) return describe.class_and_members(*cls);
    return std::nullopt;
}

} // namespace calf
