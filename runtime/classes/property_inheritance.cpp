#include "runtime/classes/property_inheritance.h"

#include <algorithm>

#include "runtime/classes/deferred_checks.h"
#include "runtime/classes/overrides.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"

namespace calf {
namespace {

// Null if `supertype` has none of that name, or a private one.
const Property* find_inheritable(const Class* supertype, const String& name) {
    const Property* const* entry = supertype != nullptr ? supertype->properties.find(name) : nullptr;
    return entry != nullptr && (*entry)->modifiers.visibility != Visibility::Private ? *entry : nullptr;
}

bool can_do(const Property& property, HookKind operation) {
    if (property.is_virtual) return property.hooks[operation] != nullptr;
    return operation == kGetHook || !property.modifiers.is_readonly;
}

// A property that is declared again keeps its slot, unless the earlier one is private.
void place_property(ClassRecord& cls, Property& property, const Class* parent) {
    const Property* overridden = find_inheritable(parent, *property.name);
    if (overridden != nullptr) {
        property.root = overridden->root;
        property.shadows_private = overridden->shadows_private;
    } else {
        property.shadows_private = parent != nullptr && parent->properties.find(*property.name) != nullptr;
    }
    cls.has_readonly_properties |= property.modifiers.is_readonly;
    if (overridden != nullptr && overridden->has_slot() && !property.modifiers.is_static) {
        property.is_virtual = false;
        property.slot = overridden->slot;
        cls.slot_properties[property.slot] = &property;
    } else if (property.has_slot()) {
        cls.assign_new_slot(property);
    }
}

void check_set_visibility(const ClassRecord& cls, const Property& child, const Property& parent) {
    const Visibility required = parent.modifiers.set_visibility;
    if (parent.is_virtual && !can_do(parent, kSetHook)) return;
    if (child.modifiers.set_visibility <= std::max(required, parent.modifiers.visibility)) return;
    const bool is_omitted = required == Visibility::Public;
    cls.fail("Set access level of {}::${} must be {}{} (as in class {}){}", cls.display_name(), *child.name,
             is_omitted ? "omitted" : visibility_name(required), is_omitted ? "" : "(set)",
             parent.owner->display_name(), is_omitted ? "" : " or weaker");
}

void check_property_modifiers(const ClassRecord& cls, const Property& child, const Property& parent) {
    const Modifiers given = child.modifiers;
    const Modifiers required = parent.modifiers;
    if (required.is_final)
        cls.fail("Cannot override final property {}::${}", parent.owner->display_name(), *child.name);
    if (given.is_static != required.is_static) {
        cls.fail("Cannot redeclare {0}static {1}::${4} as {2}static {3}::${4}",
                 required.is_static ? "" : "non ", parent.owner->display_name(),
                 given.is_static ? "" : "non ", cls.display_name(), *child.name);
    }
    if (given.is_readonly != required.is_readonly && !required.is_abstract) {
        cls.fail("Cannot redeclare {0}readonly property {1}::${4} as {2}readonly {3}::${4}",
                 required.is_readonly ? "" : "non-", parent.owner->display_name(),
                 given.is_readonly ? "" : "non-", cls.display_name(), *child.name);
    }
    check_set_visibility(cls, child, parent);
    if (given.visibility > required.visibility) {
        cls.fail("Access level to {}::${} {}", cls.display_name(), *child.name,
                 access_demand(required.visibility, *parent.owner));
    }
}

void inherit_hook(ClassRecord& cls, const Property*& child, const Property& parent, HookKind kind) {
    const Function* inherited = parent.hooks[kind];
    const Function* own = child->hooks[kind];
    if (inherited == nullptr || own == inherited) return;
    if (own != nullptr) {
        if (inherited->modifiers.is_final)
            cls.fail("Cannot override final property hook {}()", inherited->display_name());
        check_method_override(cls, *own, *inherited);
    } else if (!inherited->modifiers.is_abstract || !can_do(*child, kind)) {
        // An interface may ask more of a property than the parent, which must not be changed, gave it.
        if (child->owner != &cls) child = &cls.own_properties.emplace_front(*child);
        const_cast<Property*>(child)->hooks[kind] = inherited;
    }
}

// A type may narrow where the parent's can only be read, and widen where it can only be written.
Compatibility compare_property_types(VarianceCheck& check, const Property& child, const Property& parent) {
    if (!parent.is_virtual || !parent.is_typed() || (can_do(parent, kGetHook) && can_do(parent, kSetHook)))
        return check.compare(child, parent);
    if (!child.is_typed()) return Compatibility::Incompatible;
    const VarianceCheck::ScopedType given{child.type, *child.owner};
    const VarianceCheck::ScopedType required{parent.type, *parent.owner};
    return can_do(parent, kGetHook) ? check.is_subtype(given, required) : check.is_subtype(required, given);
}

void check_inherited_type(ClassRecord& cls, const Property& child, const Property& parent) {
    const auto report = [&](Compatibility, const VarianceCheck&) {
        if (!parent.is_typed()) {
            cls.fail("Type of {}::${} must be omitted to match the parent definition in class {}",
                     cls.display_name(), *child.name, parent.owner->display_name());
        }
        std::string_view variance;
        if (parent.is_virtual && !can_do(parent, kSetHook)) variance = "subtype of ";
        if (parent.is_virtual && !can_do(parent, kGetHook)) variance = "supertype of ";
        cls.fail("Type of {}::${} must be {}{} (as in class {})", child.owner->display_name(), *child.name,
                 variance, parent.type.to_string(parent.owner), parent.owner->display_name());
    };
    check_now_or_later(
        cls, [&](VarianceCheck& check) { return compare_property_types(check, child, parent); }, report);
}

// A set hook must take whatever the property can hold.
Compatibility compare_set_hook(VarianceCheck& check, const Property& property) {
    const Function* hook = property.hooks[kSetHook];
    if (hook == nullptr || hook->scope != property.owner || !property.is_typed())
        return Compatibility::Compatible;
    return check.is_subtype({property.type, *property.owner},
                            {hook->declaration.parameters[0].type, *hook->scope});
}

void check_hooked_property(ClassRecord& cls, const Property& property) {
    const std::string_view owner = cls.display_name();
    const auto [getter, setter] = property.hooks;
    if (property.is_virtual && property.default_value != nullptr)
        cls.fail("Cannot specify default value for virtual hooked property {}::${}", owner, *property.name);
    if (!property.is_virtual && getter != nullptr && setter != nullptr &&
        getter->declaration.returns_reference)
        cls.fail("Get hook of backed property {}::{} with set hook may not return by reference", owner,
                 *property.name);
    if (property.is_virtual && property.modifiers.set_visibility != Visibility::Public &&
        (getter == nullptr || setter == nullptr)) {
        cls.fail("{}-only virtual property {}::${} must not specify asymmetric visibility",
                 getter != nullptr ? "Read" : "Write", owner, *property.name);
    }
    const auto report = [&](Compatibility, const VarianceCheck&) {
        cls.fail("Type of parameter ${} of hook {}::${}::set must be compatible with property type",
                 *property.hooks[kSetHook]->declaration.parameters[0].name, cls.display_name(),
                 *property.name);
    };
    check_now_or_later(
        cls, [&](VarianceCheck& check) { return compare_set_hook(check, property); }, report);
}

// The methods of the ancestors may have been optimized to use its slot.
void announce_hooks(const Class& cls, const Property& property) {
    bool was_plain = false;
    for (const Class* ancestor = cls.parent; ancestor != nullptr; ancestor = ancestor->parent) {
        const Property* overridden = find_inheritable(ancestor, *property.name);
        if (overridden != nullptr && !std::exchange(overridden->is_hooked_in_subclass, true))
            was_plain |= !overridden->is_hooked();
    }
    if (was_plain) runtime().executor->discard_code({Assumption::Kind::NoHookInSubclass, property.name});
}

template <typename Test>
bool overrides_property(const Class& cls, const Property& property, Test test) {
    const auto has_it = [&](const Class* supertype) {
        const Property* overridden = find_inheritable(supertype, *property.name);
        return overridden != nullptr && test(*overridden);
    };
    return has_it(cls.parent) || std::any_of(cls.interfaces.begin(), cls.interfaces.end(), has_it);
}

void check_override_marks(const ClassRecord& cls, const Property& property) {
    if (cls.kind == ClassKind::Trait || property.declaration == nullptr) return;
    if (property.declaration->must_override &&
        !overrides_property(cls, property, [](const Property&) { return true; })) {
        cls.fail("{}::${} has #[\\Override] attribute, but no matching parent property exists",
                 cls.display_name(), *property.name);
    }
    for (const HookKind kind : kHookKinds) {
        const FunctionDeclaration* hook = property.declaration->hooks[kind];
        if (hook == nullptr || !hook->must_override) continue;
        if (overrides_property(cls, property, [&](const Property& other) { return can_do(other, kind); }))
            continue;
        raise_fatal(Severity::CompileError,
                    fmt::format("{}::{}() has #[\\Override] attribute, but no matching parent method exists",
                                cls.display_name(), *hook->name),
                    {*hook->unit->file, hook->line});
    }
}

// A property stands where its first declaration does.
void list_with_virtual_properties(ClassRecord& cls) {
    for (const Class* ancestor : cls.ancestors) {
        for (const Property* declared : ancestor->properties) {
            if (declared->root != ancestor || declared->modifiers.is_static) continue;
            const bool is_private = declared->modifiers.visibility == Visibility::Private;
            cls.hooked_listing.push_back(is_private ? declared : *cls.properties.find(*declared->name));
        }
    }
}

} // namespace

void lay_out_slots(ClassRecord& cls, const Class* parent) {
    if (parent != nullptr) cls.slot_properties = parent->slot_properties;
    cls.has_readonly_properties = parent != nullptr && parent->has_readonly_properties;
    for (const Property* property : cls.properties) {
        place_property(cls, const_cast<Property&>(*property), parent);
    }
}

void inherit_properties(ClassRecord& cls, const Class& supertype) {
    for (const Property* inherited : supertype.properties) {
        const Property** own = cls.properties.find(*inherited->name);
        if (own == nullptr) {
            cls.properties.set(*inherited->name, inherited);
        } else if (*own != inherited && inherited->modifiers.visibility != Visibility::Private) {
            check_property_modifiers(cls, **own, *inherited);
            for (const HookKind kind : kHookKinds) {
                inherit_hook(cls, *own, *inherited, kind);
            }
            check_inherited_type(cls, **own, *inherited);
        }
    }
}

void finish_properties(ClassRecord& cls) {
    bool has_hooks = cls.parent != nullptr && cls.parent->has_hooks();
    for (const Property* property : cls.properties) {
        has_hooks |= property->is_hooked();
        if (property->owner != &cls) continue;
        check_override_marks(cls, *property);
        if (!property->is_hooked()) continue;
        check_hooked_property(cls, *property);
        announce_hooks(cls, *property);
    }
    if (!has_hooks) return;
    list_with_virtual_properties(cls);
    // Plain properties may have taken the place of abstract ones.
    if (std::none_of(cls.hooked_listing.begin(), cls.hooked_listing.end(), std::mem_fn(&Property::is_hooked)))
        cls.hooked_listing.clear();
}

bool properties_need_unloaded_class(const ClassRecord& cls, const Class* parent) {
    for (const Property* property : cls.properties) {
        VarianceCheck check(cls);
        if (compare_set_hook(check, *property) == Compatibility::Unresolved) return true;
        const Property* inherited = find_inheritable(parent, *property->name);
        if (inherited == nullptr) continue;
        if (compare_property_types(check, *property, *inherited) == Compatibility::Unresolved) return true;
        for (const HookKind kind : kHookKinds) {
            const Function* own = property->hooks[kind];
            if (own != nullptr && inherited->hooks[kind] != nullptr &&
                needs_unloaded_class(*own, *inherited->hooks[kind]))
                return true;
        }
    }
    return false;
}

} // namespace calf
