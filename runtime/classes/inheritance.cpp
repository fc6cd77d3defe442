// What a class gets from its parent.

#include "runtime/classes/enums.h"
#include "runtime/classes/linker.h"
#include "runtime/classes/overrides.h"

namespace calf {
namespace {

void check_extensible(const ClassRecord& cls, const Class& parent) {
    if (parent.kind == ClassKind::Interface || parent.kind == ClassKind::Trait) {
        cls.fail("Class {} cannot extend {} {}", cls.display_name(), kind_name(parent.kind),
                 parent.display_name());
    }
    if (parent.modifiers.is_final || is_enum(parent)) {
        cls.fail("Class {} cannot extend final class {}", cls.display_name(), parent.display_name());
    }
    if (cls.modifiers.is_readonly != parent.modifiers.is_readonly) {
        cls.fail("{} class {} cannot extend {} class {}",
                 cls.modifiers.is_readonly ? "Readonly" : "Non-readonly", cls.display_name(),
                 parent.modifiers.is_readonly ? "readonly" : "non-readonly", parent.display_name());
    }
}

void inherit_behavior(ClassRecord& cls, const Class& parent) {
    cls.parent = &parent;
    cls.ancestors.insert(cls.ancestors.begin(), parent.ancestors.begin(), parent.ancestors.end());
    if (cls.native == nullptr) {
        cls.native = parent.native;
        cls.native_bytes = parent.native_bytes;
    }
    cls.allows_dynamic_properties |= parent.allows_dynamic_properties;
    cls.forbids_dynamic_properties |= parent.forbids_dynamic_properties;
    cls.is_serializable &= parent.is_serializable;
    cls.is_cloneable &= parent.is_cloneable;
}

// A property that is declared again keeps its slot, unless the earlier one is private.
void place_property(ClassRecord& cls, Property& property, const Property* inherited) {
    const bool is_private = inherited != nullptr && inherited->modifiers.visibility == Visibility::Private;
    const bool overrides = inherited != nullptr && !is_private;
    property.shadows_private = is_private || (overrides && inherited->shadows_private);
    if (property.modifiers.is_static) return;
    if (overrides && !inherited->modifiers.is_static) {
        property.slot = inherited->slot;
        cls.slot_properties[property.slot] = &property;
    } else {
        cls.assign_new_slot(property);
    }
}

void lay_out_slots(ClassRecord& cls, const Class* parent) {
    if (parent != nullptr) cls.slot_properties = parent->slot_properties;
    for (const Property* property : cls.properties) {
        const Property* const* inherited = parent ? parent->properties.find(*property->name) : nullptr;
        place_property(cls, const_cast<Property&>(*property), inherited != nullptr ? *inherited : nullptr);
    }
}

void inherit_properties(ClassRecord& cls, const Class& parent) {
    for (const Property* inherited : parent.properties) {
        if (const Property** own = cls.properties.find(*inherited->name)) {
            check_property_override(cls, **own, *inherited);
        } else {
            cls.properties.set(*inherited->name, inherited);
        }
    }
}

void inherit_constants(ClassRecord& cls, const Class& parent) {
    for (const ClassConstant* inherited : parent.constants) {
        const ConstantDeclaration& declaration = *inherited->declaration;
        if (const ClassConstant** own = cls.constants.find(*declaration.name)) {
            check_constant_override(cls, **own, *inherited);
        } else if (declaration.modifiers.visibility != Visibility::Private) {
            cls.constants.set(*declaration.name, inherited);
        }
    }
}

void inherit_methods(ClassRecord& cls, const Class& parent) {
    for (size_t index = 0; index < parent.methods.size(); ++index) {
        const String& name = parent.methods.name_at(index);
        if (const Function** own = cls.methods.find(name)) {
            check_method_override(cls, **own, *parent.methods[index]);
        } else {
            cls.set_method(name, *parent.methods[index]);
        }
    }
}

} // namespace

void inherit_from_parent(ClassRecord& cls, const Class* parent) {
    lay_out_slots(cls, parent);
    if (parent == nullptr) return;
    check_extensible(cls, *parent);
    inherit_behavior(cls, *parent);
    inherit_properties(cls, *parent);
    inherit_constants(cls, *parent);
    inherit_methods(cls, *parent);
}

} // namespace calf
