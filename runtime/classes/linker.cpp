#include "runtime/classes/linker.h"

#include <algorithm>
#include <string>

#include "runtime/classes/autoload.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/deferred_checks.h"
#include "runtime/classes/deprecations.h"
#include "runtime/classes/enum_members.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/overrides.h"
#include "runtime/classes/property_inheritance.h"
#include "runtime/classes/uncaught.h"
#include "runtime/errors/held_errors.h"
#include "runtime/errors/missing.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

struct Dependencies {
    const Class* parent = nullptr;
    std::vector<const Class*> traits;
    std::vector<const Class*> interfaces;
};

// An Unverified class has all its members, so it can be inherited from already.
const Class& load_supertype(const String& name, std::string_view kind) {
    const Class* cls = find_class_in_any_state(name);
    if (cls == nullptr) cls = autoload_class(name);
    if (cls == nullptr || cls->link_state == LinkState::Unlinked) {
        note_missing(Missing::Class, name);
        throw_error("{} \"{}\" not found", kind, name);
    }
    return *cls;
}

const Class& load_trait(const ClassRecord& cls, const String& name) {
    const Class* trait = load_class(name);
    if (trait == nullptr) throw_error("Trait \"{}\" not found", name);
    if (trait->kind != ClassKind::Trait) {
        throw_error("{} cannot use {} - it is not a trait", cls.display_name(), trait->display_name());
    }
    warn_of_deprecated_trait(*trait, cls);
    return *trait;
}

bool names_stringable(const ClassDeclaration& declaration) {
    return equals_ignoring_case(*declaration.name, "Stringable") ||
           std::any_of(declaration.interfaces.begin(), declaration.interfaces.end(),
                       [](const StringRef& name) { return equals_ignoring_case(*name, "Stringable"); });
}

void add_implied_interfaces(const Class& cls, std::vector<const Class*>& interfaces) {
    if (is_enum(cls)) interfaces.push_back(&builtin_class("UnitEnum"));
    if (is_backed_enum(cls)) interfaces.push_back(&builtin_class("BackedEnum"));
    if (cls.magic.to_string != nullptr && cls.kind != ClassKind::Trait &&
        !names_stringable(*cls.declaration)) {
        interfaces.insert(cls.is_builtin() ? interfaces.begin() : interfaces.end(),
                          &builtin_class("Stringable"));
    }
}

Dependencies load_dependencies(const ClassRecord& cls) {
    const ClassDeclaration& declaration = *cls.declaration;
    Dependencies loaded;
    try {
        if (declaration.parent) loaded.parent = &load_supertype(*declaration.parent, "Class");
        for (const StringRef& name : declaration.traits) {
            const Class* trait = &load_trait(cls, *name);
            if (std::find(loaded.traits.begin(), loaded.traits.end(), trait) == loaded.traits.end()) {
                loaded.traits.push_back(trait);
            }
        }
        for (const StringRef& name : declaration.interfaces) {
            loaded.interfaces.push_back(&load_supertype(*name, "Interface"));
        }
    } catch (const Unwind&) {
        if (!cls.was_relied_on) throw;
        fail_on_pending_exception(
            fmt::format("During inheritance of {} with variance dependencies", cls.display_name()),
            cls.location());
    }
    add_implied_interfaces(cls, loaded.interfaces);
    return loaded;
}

[[noreturn]] void fail_as_incomplete(const ClassRecord& cls, std::string_view complaint) {
    raise_fatal(Severity::Error,
                fmt::format("{} {} {}", capitalized_kind(cls), cls.display_name(), complaint),
                cls.location());
}

// An abstract class must still implement the private abstract methods of its traits.
void check_abstract_methods(const ClassRecord& cls) {
    constexpr size_t kMostListed = 3;
    if (cls.kind == ClassKind::Interface || cls.kind == ClassKind::Trait) return;
    size_t count = 0;
    std::string list;
    const auto note = [&](const Function* method) {
        if (method == nullptr || !method->modifiers.is_abstract) return;
        if (cls.modifiers.is_abstract && method->modifiers.visibility != Visibility::Private) return;
        if (count < kMostListed) {
            list +=
                fmt::format("{}{}::{}", count > 0 ? ", " : "", method->scope->display_name(), *method->name);
        }
        if (count++ == kMostListed) list += ", ...";
    };
    std::for_each(cls.methods.begin(), cls.methods.end(), note);
    for (const Property* property : cls.properties) {
        std::for_each(property->hooks.begin(), property->hooks.end(), note);
    }
    if (count == 0) return;
    const std::string_view plural = count == 1 ? "" : "s";
    if (cls.modifiers.is_abstract || is_enum(cls) || cls.declaration->is_anonymous) {
        fail_as_incomplete(cls, fmt::format("must implement {} abstract method{} ({})", count, plural, list));
    }
    fail_as_incomplete(cls, fmt::format("contains {0} abstract method{1} and must therefore be declared "
                                        "abstract or implement the remaining method{1} ({2})",
                                        count, plural, list));
}

// A __toString() that came from a trait.
void add_late_stringable(ClassRecord& cls) {
    if (cls.traits.empty() || cls.magic.to_string == nullptr || cls.kind == ClassKind::Trait) return;
    const Class& stringable = builtin_class("Stringable");
    if (cls.implements(stringable)) return;
    cls.interfaces.push_back(&stringable);
    check_method_override(cls, *cls.magic.to_string, *stringable.magic.to_string);
}

void compose(ClassRecord& cls, Dependencies dependencies) {
    if (dependencies.parent != nullptr) wait_for_supertype(cls, *dependencies.parent);
    for (const Class* interface : dependencies.interfaces) {
        wait_for_supertype(cls, *interface);
    }
    cls.traits = std::move(dependencies.traits);
    if (cls.traits.empty()) {
        inherit_from_parent(cls, dependencies.parent);
    } else {
        use_traits_and_inherit(cls, dependencies.parent);
    }
    implement_interfaces(cls, dependencies.interfaces);
    check_abstract_methods(cls);
    if (is_enum(cls)) check_enum_members(cls);
    add_late_stringable(cls);
    check_override_attributes(cls);
    finish_properties(cls);
}

} // namespace

void link_class(ClassRecord& cls) {
    check_native_stack();
    Dependencies dependencies = load_dependencies(cls);
    hold_errors_during([&] { compose(cls, std::move(dependencies)); });
    finish_deferred_checks(cls);
    if (!cls.is_builtin()) report_held_errors();
}

bool can_link_without_loading(const ClassRecord& cls, const Class* parent) {
    if (properties_need_unloaded_class(cls, parent)) return false;
    if (parent == nullptr) return true;
    for (size_t index = 0; index < cls.methods.size(); ++index) {
        const Function* const* inherited = parent->methods.find(cls.methods.name_at(index));
        if (inherited != nullptr && needs_unloaded_class(*cls.methods[index], **inherited)) return false;
    }
    for (const ClassConstant* constant : cls.constants) {
        const ClassConstant* const* inherited = parent->constants.find(*constant->declaration->name);
        if (inherited != nullptr && needs_unloaded_class(*constant, **inherited)) return false;
    }
    return true;
}

} // namespace calf
