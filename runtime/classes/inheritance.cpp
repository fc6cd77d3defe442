// What a class gets from its parent.

#include "runtime/classes/linker.h"
#include "runtime/classes/overrides.h"
#include "runtime/classes/property_inheritance.h"

namespace calf {
namespace {

void check_extensible(const ClassRecord& cls, const Class& parent) {
    if (parent.kind != ClassKind::Class) {
        cls.fail("Class {} cannot extend {} {}", cls.display_name(), kind_name(parent.kind),
                 parent.display_name());
    }
    if (parent.modifiers.is_final) {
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

void inherit_constants(ClassRecord& cls, const Class& parent) {
    for (const ClassConstant* inherited : parent.constants) {
        const ConstantDeclaration& declaration = *inherited->declaration;
        if (const ClassConstant** own = cls.constants.find(*declaration.name)) {
            check_constant_override(cls, **own, *inherited);
        } else if (declaration.modifiers.visibility != Visibility::Private) {
            cls.constants.set(*declaration.name, inherited);
        }
    }
    if (!cls.is_builtin()) return;
    // A built-in class lists its parent's constants first.
    for (const ClassConstant* constant : std::exchange(cls.constants, parent.constants)) {
        cls.constants.set(*constant->declaration->name, constant);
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
