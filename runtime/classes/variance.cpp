#include "runtime/classes/variance.h"

#include <algorithm>

#include "runtime/classes/class_names.h"
#include "runtime/classes/class_record.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

using enum Compatibility;

const String& resolve_name(const ClassName& written, const Class& scope) {
    const String& name = *written.name;
    if (equals_ignoring_case(name, "self")) return *scope.name;
    if (!scope.declaration->parent || !equals_ignoring_case(name, "parent")) return name;
    return scope.parent != nullptr ? *scope.parent->name : *scope.declaration->parent;
}

// An Unlinked class knows its supertypes only by name, and those names may form a cycle.
bool descends_from(const Class& cls, const Class& ancestor, std::vector<const Class*>& visited) {
    if (cls.link_state != LinkState::Unlinked) return cls.is_subtype_of(ancestor);
    if (&cls == &ancestor) return true;
    if (std::find(visited.begin(), visited.end(), &cls) != visited.end()) return false;
    visited.push_back(&cls);

    const auto leads_there = [&](const StringRef& name) {
        const Class* supertype = name ? find_class_in_any_state(*name) : nullptr;
        return supertype != nullptr && descends_from(*supertype, ancestor, visited);
    };
    const ClassDeclaration& declaration = *cls.declaration;
    if (leads_there(declaration.parent)) return true;
    if (std::any_of(declaration.interfaces.begin(), declaration.interfaces.end(), leads_there)) return true;
    if (!ancestor.is_builtin()) return false;
    const std::string_view name = *ancestor.name;
    return (name == "Stringable" && cls.magic.to_string != nullptr) ||
           (name == "UnitEnum" && cls.kind == ClassKind::Enum) ||
           (name == "BackedEnum" && declaration.backing_type != 0);
}

bool descends_from(const Class& cls, const Class& ancestor) {
    std::vector<const Class*> visited;
    return descends_from(cls, ancestor, visited);
}

bool is_same_single_name(const TypeDeclaration& left, const TypeDeclaration& right) {
    const auto is_single = [](const TypeDeclaration& type) {
        return type.classes.size() == 1 && type.classes[0].size() == 1;
    };
    return is_single(left) && is_single(right) && left.classes[0][0].name->equals(*right.classes[0][0].name);
}

std::string describe_parameter(const Parameter& parameter, bool is_optional, const Class* scope) {
    std::string text = parameter.type.is_declared() ? parameter.type.to_string(scope) + ' ' : "";
    text += fmt::format("{}{}${}", parameter.by_reference ? "&" : "", parameter.is_variadic ? "..." : "",
                        *parameter.name);
    if (!is_optional || parameter.is_variadic) return text;
    const bool is_known = !parameter.default_text.empty() && parameter.default_text != "UNKNOWN";
    return text + " = " + (is_known ? parameter.default_text : "<default>");
}

} // namespace

std::string Signature::to_string() const {
    const FunctionDeclaration& declaration = method->declaration;
    std::string text = fmt::format("{}{}::{}(", declaration.returns_reference ? "& " : "",
                                   shown_owner->display_name(), *method->name);
    for (size_t position = 0; position < declaration.parameters.size(); ++position) {
        if (position > 0) text += ", ";
        text += describe_parameter(declaration.parameters[position], position >= declaration.required_count,
                                   scope);
    }
    text += ')';
    if (declaration.return_type.is_declared()) text += ": " + declaration.return_type.to_string(scope);
    return text;
}

Compatibility VarianceCheck::compare(const Signature& child, const Signature& parent) {
    const FunctionDeclaration& given = child.method->declaration;
    const FunctionDeclaration& required = parent.method->declaration;
    if (required.returns_reference && !given.returns_reference) return Incompatible;
    const Compatibility parameters = compare_parameters(child, parent);
    if (parameters == Incompatible || !required.return_type.is_declared()) return parameters;

    Compatibility result = Incompatible;
    if (given.return_type.is_declared()) {
        result = is_subtype({given.return_type, *child.scope}, {required.return_type, *parent.scope});
    }
    if (result == Incompatible && required.has_tentative_return_type) {
        return parameters == Unresolved ? Unresolved : BreaksTentative;
    }
    return std::max(parameters, result);
}

Compatibility VarianceCheck::compare_parameters(const Signature& child, const Signature& parent) {
    const FunctionDeclaration& given = child.method->declaration;
    const FunctionDeclaration& required = parent.method->declaration;
    if (given.required_count > required.required_count) return Incompatible;
    if (required.is_variadic() && !given.is_variadic()) return Incompatible;

    Compatibility result = Compatible;
    const size_t count = std::max(given.parameters.size(), required.parameters.size());
    for (uint32_t position = 0; position < count && result != Incompatible; ++position) {
        const Parameter* promised = parent.method->parameter_at(position);
        const Parameter* accepted = child.method->parameter_at(position);
        if (promised == nullptr) break;
        if (accepted == nullptr || accepted->by_reference != promised->by_reference) return Incompatible;
        if (!accepted->type.is_declared() || accepted->type.is_mixed()) continue;
        if (!promised->type.is_declared()) return Incompatible;
        result =
            std::max(result, is_subtype({promised->type, *parent.scope}, {accepted->type, *child.scope}));
    }
    return result;
}

Compatibility VarianceCheck::compare(const Property& child, const Property& parent) {
    if (child.type.mask != parent.type.mask || child.is_typed() != parent.is_typed()) return Incompatible;
    if (is_same_single_name(child.type, parent.type)) return Compatible;
    const ScopedType given{child.type, *child.owner};
    const ScopedType required{parent.type, *parent.owner};
    const Compatibility narrows = is_subtype(given, required);
    return std::max(narrows, is_subtype(required, given));
}

Compatibility VarianceCheck::compare(const ClassConstant& child, const ClassConstant& parent) {
    const TypeDeclaration& given = child.declaration->type;
    const TypeDeclaration& required = parent.declaration->type;
    if (!required.is_declared()) return Compatible;
    return given.is_declared() ? is_subtype({given, *child.owner}, {required, *parent.owner}) : Incompatible;
}

Compatibility VarianceCheck::is_subtype(ScopedType sub, ScopedType super) {
    if (super.type.is_mixed() && (sub.type.mask & may_be::kVoid) == 0) return Compatible;
    TypeMask added = sub.type.mask & ~super.type.mask;
    if ((added & may_be::kStatic) != 0 && admits_class(super, sub.scope)) added &= ~may_be::kStatic;
    if (added == may_be::kNever) return Compatible;
    if (added != 0) return Incompatible;

    Compatibility result = Compatible;
    for (const std::vector<ClassName>& intersection : sub.type.classes) {
        result = std::max(result, is_intersection_within(intersection, sub.scope, super));
    }
    if (result == Unresolved) {
        note_missing_classes(sub);
        note_missing_classes(super);
    }
    return result;
}

// A & B is within X & Y | Z if, for one of the alternatives, each of its classes is above A or above B.
Compatibility VarianceCheck::is_intersection_within(const std::vector<ClassName>& intersection,
                                                    const Class& scope, ScopedType super) {
    Compatibility result = Incompatible;
    const TypeMask keywords = intersection.size() == 1 ? super.type.mask : super.type.mask & may_be::kObject;
    for (const ClassName& part : intersection) {
        result = std::min(result, is_within_keyword(resolve_name(part, scope), scope, keywords));
    }
    for (const std::vector<ClassName>& alternative : super.type.classes) {
        Compatibility all_met = Compatible;
        for (const ClassName& required : alternative) {
            const String& required_name = resolve_name(required, super.scope);
            Compatibility met = Incompatible;
            for (const ClassName& part : intersection) {
                met = std::min(met, is_subclass(resolve_name(part, scope), required_name));
            }
            all_met = std::max(all_met, met);
        }
        result = std::min(result, all_met);
        if (result == Compatible) break;
    }
    return result;
}

// Any class is an `object`, a Closure is `callable`, and in a final class `self` is as good as `static`.
Compatibility VarianceCheck::is_within_keyword(const String& name, const Class& scope, TypeMask keywords) {
    if (!scope.modifiers.is_final) keywords &= ~may_be::kStatic;
    if ((keywords & (may_be::kObject | may_be::kCallable | may_be::kStatic)) == 0) return Incompatible;
    const Class* cls = find(name);
    if (cls == nullptr) return Unresolved;
    TypeMask met = may_be::kObject;
    if (cls->is_builtin() && cls->name->view() == "Closure") met |= may_be::kCallable;
    if (cls == &scope) met |= may_be::kStatic;
    return (keywords & met) != 0 ? Compatible : Incompatible;
}

Compatibility VarianceCheck::is_subclass(const String& sub_name, const String& super_name) {
    if (equals_ignoring_case(sub_name, super_name)) return Compatible;
    const Class* sub = find(sub_name);
    const Class* super = find(super_name);
    if (sub == nullptr || super == nullptr) return Unresolved;
    return descends_from(*sub, *super) ? Compatible : Incompatible;
}

// Whatever `cls` descends from is loaded by now, so a missing class cannot matter.
bool VarianceCheck::admits_class(ScopedType type, const Class& cls) {
    if ((type.type.mask & may_be::kObject) != 0) return true;
    const auto is_above = [&](const ClassName& name) {
        const Class* ancestor = find(resolve_name(name, type.scope));
        return ancestor != nullptr && descends_from(cls, *ancestor);
    };
    return std::any_of(type.type.classes.begin(), type.type.classes.end(), [&](const auto& intersection) {
        return std::all_of(intersection.begin(), intersection.end(), is_above);
    });
}

void VarianceCheck::note_missing_classes(ScopedType type) {
    for (const std::vector<ClassName>& intersection : type.type.classes) {
        for (const ClassName& part : intersection) {
            const String& name = resolve_name(part, type.scope);
            if (find(name) == nullptr) missing_classes_.emplace_back(name);
        }
    }
}

const Class* VarianceCheck::find(const String& name) const {
    if (equals_ignoring_case(name, *linking_.name)) return &linking_;
    const Class* cls = find_class_in_any_state(name);
    if (cls != nullptr && cls->link_state == LinkState::Unlinked) ClassRecord::of(*cls).was_relied_on = true;
    return cls;
}

} // namespace calf
