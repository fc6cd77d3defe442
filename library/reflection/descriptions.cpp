#include "library/reflection/descriptions.h"

#include "library/reflection/members.h"
#include "library/reflection/shared_methods.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/initialization.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

std::string quote(std::string_view text) {
    constexpr std::string_view kEscaped = "\n\r\t\f\v\\\x1b";
    constexpr std::string_view kLetters = "nrtfv\\e";
    std::string quoted = "'";
    for (const char byte : text) {
        if (const size_t found = kEscaped.find(byte); found != std::string_view::npos) {
            quoted += {'\\', kLetters[found]};
        } else if (byte < ' ' || byte > '~') {
            quoted += fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
        } else {
            quoted += byte;
        }
    }
    return quoted + "'";
}

std::string describe_array(const Array& array) {
    check_native_stack();
    const bool is_list = array.is_list();
    std::string text;
    for (const auto [key, value] : array) {
        if (!text.empty()) text += ", ";
        if (!is_list) text += describe_literal(key.to_value()) + " => ";
        text += describe_literal(value);
    }
    return "[" + text + "]";
}

std::string doc_comment_line(const Annotations* annotations, std::string_view indent) {
    if (annotations == nullptr || annotations->doc_comment.empty()) return {};
    return fmt::format("{}{}\n", indent, annotations->doc_comment);
}

// "user" or "internal:extension", with `note` before the colon.
template <typename S>
std::string describe_origin(const S& subject, std::string_view note = {}) {
    const std::string_view extension = subject.extension();
    return fmt::format("{}{}{}{}", is_user_defined(subject) ? "user" : "internal", note,
                       extension.empty() ? "" : ":", extension);
}

std::string describe_lineage(const FunctionSubject& subject) {
    const Class* owner = subject.scope();
    if (subject.found_in == nullptr || subject.is_invoke) return {};
    std::string text;
    if (owner != subject.found_in) {
        text = fmt::format(", inherits {}", owner->display_name());
    } else if (const Function* hidden =
                   owner->parent ? owner->parent->find_method(subject.name()) : nullptr) {
        if (hidden->modifiers.visibility != Visibility::Private)
            text = fmt::format(", overwrites {}", hidden->scope->display_name());
    }
    if (const Function* prototype = subject.function->prototype)
        text += fmt::format(", prototype {}", prototype->scope->display_name());
    if (equals_ignoring_case(subject.name(), "__construct")) text += ", ctor";
    return text;
}

std::string function_heading(const FunctionSubject& subject) {
    const Modifiers modifiers = subject.modifiers();
    const bool is_method = subject.scope() != nullptr;
    const std::string_view kind = subject.closure && !subject.is_invoke ? "Closure"
                                  : is_method                           ? "Method"
                                                                        : "Function";
    std::string text = fmt::format("{} [ <{}{}> ", kind,
                                   describe_origin(subject, is_deprecated(subject) ? ", deprecated" : ""),
                                   describe_lineage(subject));
    if (modifiers.is_abstract) text += "abstract ";
    if (modifiers.is_final) text += "final ";
    if (modifiers.is_static) text += "static ";
    text += is_method ? fmt::format("{} method ", visibility_name(modifiers.visibility)) : "function ";
    return text +
           fmt::format("{}{} ] {{\n", subject.declaration().returns_reference ? "&" : "", subject.name());
}

std::string bound_variables_section(const FunctionSubject& subject, std::string_view indent) {
    const auto& variables = subject.declaration().statics;
    if (!subject.closure || subject.is_invoke || variables.empty()) return {};
    std::string text = fmt::format("\n{}  - Bound Variables [{}] {{\n", indent, variables.size());
    for (size_t index = 0; index < variables.size(); ++index) {
        text += fmt::format("{}      Variable #{} [ ${} ]\n", indent, index, *variables[index].name);
    }
    return text + fmt::format("{}  }}\n", indent);
}

std::string parameters_section(const FunctionSubject& subject, std::string_view indent) {
    const FunctionDeclaration& declaration = subject.declaration();
    const size_t count = declaration.parameters.size();
    if (count == 0 && is_user_defined(subject) && !declaration.return_type.is_declared()) return {};
    std::string text = fmt::format("\n{}  - Parameters [{}] {{\n", indent, count);
    for (uint32_t position = 0; position < count; ++position) {
        text += fmt::format("{}    {}\n", indent, describe_parameter({{}, subject, position}));
    }
    return text + fmt::format("{}  }}\n", indent);
}

std::string_view class_title(ClassKind kind) {
    if (kind == ClassKind::Interface) return "Interface";
    if (kind == ClassKind::Trait) return "Trait";
    return kind == ClassKind::Enum ? "Enum" : "Class";
}

std::string class_heading(const ClassSubject& subject) {
    const Class& cls = *subject.cls;
    std::string text = fmt::format("{} [ <{}> ", subject.instance ? "Object of class" : class_title(cls.kind),
                                   describe_origin(subject));
    if (cls.has_hooks() || (cls.is_traversable && cls.kind != ClassKind::Interface)) text += "<iterateable> ";
    if (cls.kind == ClassKind::Class) {
        if (cls.modifiers.is_abstract) text += "abstract ";
        if (cls.modifiers.is_final) text += "final ";
        if (cls.modifiers.is_readonly) text += "readonly ";
    }
    text += fmt::format("{} {}", kind_name(cls.kind), *cls.name);
    if (cls.parent != nullptr) text += fmt::format(" extends {}", cls.parent->display_name());
    if (is_backed_enum(cls)) text += ": " + TypeDeclaration{cls.declaration->backing_type}.to_string();
    std::string_view separator = cls.kind == ClassKind::Interface ? " extends " : " implements ";
    for (const Class* interface : cls.interfaces) {
        text.append(std::exchange(separator, ", ")).append(interface->display_name());
    }
    return text + " ] {\n";
}

std::string describe_constant_value(const Value& value) {
    if (value.is_array()) return "Array";
    return value.is_object() ? "Object" : std::string(to_string(value)->view());
}

// An expression shows as it is written, until the class has evaluated it for its instances.
std::string describe_default(const PropertySubject& subject) {
    const Property& property = *subject.property;
    const Annotations* annotations = subject.annotations();
    if (annotations == nullptr || annotations->default_source.empty())
        return describe_literal(initial_value_of(property));
    if (property.modifiers.is_static || !property.owner->is_initialized) return annotations->default_source;
    return describe_literal(property.owner->default_slots[property.slot]);
}

std::string describe_hooks(const PropertySubject& subject) {
    std::string text;
    for (const HookKind kind : kHookKinds) {
        if (const Function* hook = subject.hook(kind))
            text += fmt::format(" {}{};", hook->modifiers.is_final ? "final " : "", hook_name(kind));
    }
    return text.empty() ? text : " {" + text + " }";
}

std::string describe_case(const ClassConstantSubject& subject, std::string_view indent) {
    std::string text =
        doc_comment_line(subject.annotations(), indent) + fmt::format("{}Case {}", indent, subject.name());
    if (const Value* value = enum_case_value(subject.value().as_object()))
        text += fmt::format(" = {}", *to_string(*value));
    return text + "\n";
}

std::string constant_sections(const Class& cls, std::string_view indent) {
    const std::string inner = std::string(indent).append(kMemberIndent);
    Section cases("Enum cases");
    Section constants("Constants");
    for (const ClassConstant* constant : cls.constants) {
        const ClassConstantSubject subject{.constant = constant};
        if (subject.is_case()) {
            cases.add(describe_case(subject, inner));
        } else {
            constants.add(describe_class_constant(subject, inner));
        }
    }
    return (cases.is_empty() ? "" : cases.text(indent)) + constants.text(indent);
}

std::string member_sections(const ClassSubject& subject, std::string_view indent) {
    const std::string inner = std::string(indent).append(kMemberIndent);
    Section static_properties("Static properties");
    Section properties("Properties");
    Section dynamic_properties("Dynamic properties");
    for (const PropertySubject& each : properties_of(subject)) {
        if (each.property != nullptr) {
            (each.modifiers().is_static ? static_properties : properties).add(describe_property(each, inner));
        } else if (!subject.cls->properties.find(each.name())) {
            dynamic_properties.add(describe_property(each, inner));
        }
    }
    Section static_methods("Static methods", "\n");
    Section methods("Methods", "\n");
    for (const FunctionSubject& method : methods_of(subject)) {
        if (method.is_invoke) continue;
        (method.modifiers().is_static ? static_methods : methods).add(describe_function(method, inner));
    }
    return static_properties.text(indent) + static_methods.text(indent) + properties.text(indent) +
           (subject.instance ? dynamic_properties.text(indent) : "") + methods.text(indent);
}

} // namespace

std::string describe_literal(const Value& value) {
    if (value.is_null()) return "NULL";
    if (value.is_bool()) return value.is_true() ? "true" : "false";
    if (value.is_string()) return quote(value.as_string());
    if (value.is_array()) return describe_array(value.as_array());
    if (value.is_object()) {
        const Object& object = value.as_object();
        if (is_enum_case(object)) return fmt::format("{}::{}", *object.cls().name, enum_case_name(object));
        return fmt::format("object({})", object.cls().display_name());
    }
    std::string text(to_string(value)->view());
    if (value.is_float() && text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
    return text;
}

std::string describe_parameter(const ParameterSubject& subject) {
    const Parameter& parameter = subject.parameter();
    std::string text = fmt::format("Parameter #{} [ <{}> ", subject.position,
                                   subject.is_optional() ? "optional" : "required");
    if (parameter.type.is_declared()) text += parameter.type.to_string() + " ";
    text += fmt::format("{}{}${}", parameter.by_reference ? "&" : "", parameter.is_variadic ? "..." : "",
                        subject.name());
    if (!subject.is_optional() || parameter.is_variadic) return text + " ]";
    if (subject.owner.is_invoke) return text + " = <default> ]";
    if (is_internal(subject.owner)) return text + " = " + parameter.default_text + " ]";
    const bool is_literal = !parameter.default_value.is_undef();
    return text + " = " +
           (is_literal ? describe_literal(parameter.default_value) : parameter.annotations->default_source) +
           " ]";
}

std::string describe_function(const FunctionSubject& subject, std::string_view indent) {
    const FunctionDeclaration& declaration = subject.declaration();
    std::string text =
        doc_comment_line(subject.annotations(), indent).append(indent) + function_heading(subject);
    if (is_user_defined(subject)) {
        text += fmt::format("{}  @@ {} {} - {}\n", indent, *declaration.unit->file, declaration.line,
                            declaration.end_line);
    }
    text += bound_variables_section(subject, indent) + parameters_section(subject, indent);
    if (declaration.return_type.is_declared()) {
        text += fmt::format("{}  - {} [ {} ]\n", indent,
                            declaration.has_tentative_return_type ? "Tentative return" : "Return",
                            declaration.return_type.to_string());
    }
    return text.append(indent) + "}\n";
}

std::string describe_property(const PropertySubject& subject, std::string_view indent) {
    std::string text = doc_comment_line(subject.annotations(), indent).append(indent) + "Property [ ";
    if (subject.property == nullptr) text += "<dynamic> ";
    const ArrayRef modifiers = modifier_names(member_bits(subject.modifiers()));
    for (const auto [key, modifier] : *modifiers) {
        text += fmt::format("{} ", modifier.as_string());
    }
    if (subject.is_virtual()) text += "virtual ";
    if (has_type(subject)) text += subject.type().to_string() + " ";
    text += fmt::format("${}", subject.name());
    if (subject.has_default()) text += " = " + describe_default(subject);
    return text + describe_hooks(subject) + " ]\n";
}

std::string describe_constant(const ConstantSubject& subject, std::string_view indent) {
    // The standard streams are made anew for each script.
    const bool is_persistent = !subject.constant->file && !subject.value().is_resource();
    std::string notes = is_persistent ? "persistent" : "";
    if (is_deprecated(subject)) notes += is_persistent ? ", deprecated" : "deprecated";
    return fmt::format("{}Constant [ {}{} {} ] {{ {} }}\n", indent, notes.empty() ? "" : "<" + notes + "> ",
                       type_name(subject.value()), subject.name(), describe_constant_value(subject.value()));
}

std::string describe_class_constant(const ClassConstantSubject& subject, std::string_view indent) {
    const Value& value = subject.value();
    const std::string type = has_type(subject) ? subject.type().to_string() : std::string(type_name(value));
    return doc_comment_line(subject.annotations(), indent) +
           fmt::format("{}Constant [ {}{} {} {} ] {{ {} }}\n", indent,
                       subject.modifiers().is_final ? "final " : "",
                       visibility_name(subject.modifiers().visibility), type, subject.name(),
                       describe_constant_value(value));
}

std::string describe_class(const ClassSubject& subject, std::string_view indent) {
    const ClassDeclaration& declaration = subject.declaration();
    std::string text =
        doc_comment_line(subject.annotations(), indent).append(indent) + class_heading(subject);
    if (is_user_defined(subject)) {
        text += fmt::format("{}  @@ {} {}-{}\n", indent, *declaration.unit->file, declaration.line,
                            declaration.end_line);
    }
    text += constant_sections(*subject.cls, indent);
    text += member_sections(subject, indent);
    return text.append(indent) + "}\n";
}

} // namespace calf::reflection
