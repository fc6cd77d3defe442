#include "runtime/classes/overrides.h"

#include <algorithm>
#include <utility>

#include "runtime/classes/deferred_checks.h"
#include "runtime/classes/uncaught.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

SourceLocation location_of(const ClassRecord& cls, const Function& method) {
    const FunctionDeclaration& declaration = method.declaration;
    if (declaration.unit == nullptr) return {cls.location().file, 0};
    return {declaration.unit->file->view(), declaration.line};
}

template <typename... Args>
[[noreturn]] void fail_at_method(const ClassRecord& cls, const Function& method,
                                 fmt::format_string<Args...> text, Args&&... args) {
    raise_fatal(Severity::CompileError, fmt::vformat(text, fmt::make_format_args(args...)),
                location_of(cls, method));
}

Signature signature_in(const Class& cls, const Function& method) {
    const bool is_from_trait = method.scope->kind == ClassKind::Trait;
    return {&method, method.scope, is_from_trait ? &cls : method.scope};
}

void deprecate_return_type(const ClassRecord& cls, const Signature& child, const Signature& parent) {
    if (child.method->declaration.return_type_will_change) return;
    report_at(Severity::Deprecated,
              fmt::format("Return type of {} should either be compatible with {}, or the "
                          "#[\\ReturnTypeWillChange] attribute should be used to temporarily suppress the "
                          "notice",
                          child.to_string(), parent.to_string()),
              location_of(cls, *child.method));
}

void check_signature(ClassRecord& cls, const Signature& child, const Signature& parent) {
    const auto report = [&cls, child, parent](Compatibility answer, const VarianceCheck& check) {
        if (answer == Compatibility::BreaksTentative) return deprecate_return_type(cls, child, parent);
        if (answer == Compatibility::Incompatible) {
            fail_at_method(cls, *child.method, "Declaration of {} must be compatible with {}",
                           child.to_string(), parent.to_string());
        }
        fail_at_method(cls, *child.method,
                       "Could not check compatibility between {} and {}, because class {} is not available",
                       child.to_string(), parent.to_string(), *check.missing_classes().front());
    };
    check_now_or_later(
        cls, [child, parent](VarianceCheck& check) { return check.compare(child, parent); }, report);
}

void check_constant_type(ClassRecord& cls, const ClassConstant& child, const ClassConstant& parent) {
    const auto report = [&](Compatibility, const VarianceCheck&) {
        cls.fail("Type of {0}::{2} must be compatible with {1}::{2} of type {3}", child.owner->display_name(),
                 parent.owner->display_name(), *child.declaration->name,
                 parent.declaration->type.to_string(parent.owner));
    };
    check_now_or_later(
        cls, [&](VarianceCheck& check) { return check.compare(child, parent); }, report);
}

bool is_constructor(const Function& method) {
    return equals_ignoring_case(*method.name, "__construct");
}

bool is_hidden_from_subclasses(const Function& method) {
    return method.modifiers.visibility == Visibility::Private && !method.modifiers.is_abstract &&
           !is_constructor(method);
}

// The method whose signature binds an override of `parent`. For a constructor, only an abstract one does.
const Function* contract_of(const Function& parent) {
    if (is_hidden_from_subclasses(parent)) return nullptr;
    if (!is_constructor(parent)) return &parent;
    return parent.root().modifiers.is_abstract ? &parent.root() : nullptr;
}

void check_modifiers(const ClassRecord& cls, const Function& child, const Function& parent) {
    const std::string_view parent_class = parent.scope->display_name();
    if (parent.modifiers.is_final) {
        fail_at_method(cls, child, "Cannot override final method {}::{}()", parent_class, *parent.name);
    }
    if (child.modifiers.is_static != parent.modifiers.is_static) {
        fail_at_method(cls, child, "Cannot make {}static method {}::{}() {}static in class {}",
                       parent.modifiers.is_static ? "" : "non ", parent_class, *child.name,
                       child.modifiers.is_static ? "" : "non ", child.scope->display_name());
    }
    if (child.modifiers.is_abstract && !parent.modifiers.is_abstract) {
        fail_at_method(cls, child, "Cannot make non abstract method {}::{}() abstract in class {}",
                       parent_class, *child.name, child.scope->display_name());
    }
}

// An inherited method is shared with the class that declares it, which must not be changed. An interface's
// method is always a root, so that its own signature binds the constructors below it.
void set_prototype(const Class& cls, const Function& child, const Function& parent) {
    if (child.scope != &cls || cls.kind == ClassKind::Interface) return;
    const_cast<Function&>(child).prototype = &parent.root();
}

bool overrides_anything(const Class& cls, const Function& method) {
    const auto binds = [&](const Class* supertype) {
        const Function* inherited = supertype != nullptr ? supertype->find_method(*method.name) : nullptr;
        return inherited != nullptr && contract_of(*inherited) != nullptr;
    };
    const auto requires_it = [&](const Class* trait) {
        const Function* required = trait->find_method(*method.name);
        return required != nullptr && required->modifiers.is_abstract &&
               &required->declaration != &method.declaration;
    };
    return binds(cls.parent) || std::any_of(cls.interfaces.begin(), cls.interfaces.end(), binds) ||
           std::any_of(cls.traits.begin(), cls.traits.end(), requires_it);
}

} // namespace

std::string access_demand(Visibility required, const Class& owner, std::string_view kind) {
    return fmt::format("must be {} (as in {} {}){}", visibility_name(required), kind, owner.display_name(),
                       required == Visibility::Public ? "" : " or weaker");
}

void check_method_override(ClassRecord& cls, const Function& child, const Function& parent) {
    if (cls.is_builtin()) {
        if (contract_of(parent) != nullptr) set_prototype(cls, child, parent);
        return;
    }
    if (is_hidden_from_subclasses(parent)) return;
    check_modifiers(cls, child, parent);
    const Function* contract = contract_of(parent);
    if (contract == nullptr) return;
    set_prototype(cls, child, parent);
    if (child.modifiers.visibility > parent.modifiers.visibility) {
        fail_at_method(cls, child, "Access level to {}::{}() {}", child.scope->display_name(), *child.name,
                       access_demand(parent.modifiers.visibility, *contract->scope));
    }
    const bool has_signature = (contract->declaration.traits & kParsesOwnArguments) == 0;
    if (!has_signature && child.reference_mask == contract->reference_mask) return;
    check_signature(cls, signature_in(cls, child), signature_in(cls, *contract));
}

void check_trait_requirement(ClassRecord& cls, const Function& method, const Function& required) {
    check_modifiers(cls, method, required);
    check_signature(cls, signature_in(cls, method), signature_in(cls, required));
}

void check_constant_override(ClassRecord& cls, const ClassConstant& child, const ClassConstant& parent) {
    const String& name = *child.declaration->name;
    const Modifiers required = parent.declaration->modifiers;
    if (required.visibility == Visibility::Private) return;
    const bool is_weaker = child.declaration->modifiers.visibility > required.visibility;
    const bool is_from_interface = parent.owner->kind == ClassKind::Interface;
    if (required.is_final && (is_from_interface || !is_weaker)) {
        cls.fail("{0}::{2} cannot override final constant {1}::{2}", child.owner->display_name(),
                 parent.owner->display_name(), name);
    }
    if (child.owner != &cls) {
        cls.fail("{0} {1} inherits both {2}::{4} and {3}::{4}, which is ambiguous", capitalized_kind(cls),
                 cls.display_name(), child.owner->display_name(), parent.owner->display_name(), name);
    }
    if (is_weaker) {
        const bool is_inherited = cls.parent != nullptr && cls.parent->is_subtype_of(*parent.owner);
        cls.fail("Access level to {}::{} {}", cls.display_name(), name,
                 access_demand(required.visibility, *parent.owner, is_inherited ? "class" : "interface"));
    }
    check_constant_type(cls, child, parent);
}

void check_override_attributes(const ClassRecord& cls) {
    if (cls.kind == ClassKind::Trait) return;
    for (const Function* method : cls.methods) {
        if (method->scope != &cls || !method->declaration.must_override || overrides_anything(cls, *method))
            continue;
        fail_at_method(cls, *method,
                       "{}::{}() has #[\\Override] attribute, but no matching parent method exists",
                       cls.display_name(), *method->name);
    }
}

bool needs_unloaded_class(const Function& child, const Function& parent) {
    const Function* contract = contract_of(parent);
    if (contract == nullptr) return false;
    const Class& cls = *child.scope;
    return VarianceCheck(cls).compare(signature_in(cls, child), signature_in(cls, *contract)) ==
           Compatibility::Unresolved;
}

bool needs_unloaded_class(const ClassConstant& child, const ClassConstant& parent) {
    return parent.declaration->modifiers.visibility != Visibility::Private &&
           VarianceCheck(*child.owner).compare(child, parent) == Compatibility::Unresolved;
}

} // namespace calf
