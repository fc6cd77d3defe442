#include "runtime/classes/class_record.h"

#include <utility>

#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/classes/enum_members.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

using Magic = Class::MagicMethods;

constexpr std::pair<std::string_view, const Function * Magic::*> kMagicSlots[] = {
    {"__construct", &Magic::construct},
    {"__destruct", &Magic::destruct},
    {"__clone", &Magic::clone},
    {"__get", &Magic::get},
    {"__set", &Magic::set},
    {"__isset", &Magic::isset},
    {"__unset", &Magic::unset},
    {"__call", &Magic::call},
    {"__callstatic", &Magic::call_static},
    {"__invoke", &Magic::invoke},
    {"__tostring", &Magic::to_string},
    {"__debuginfo", &Magic::debug_info},
};

StringRef mangle(const String& name, Visibility visibility, const Class& owner) {
    if (visibility == Visibility::Public) return name;
    const std::string_view qualifier = visibility == Visibility::Private ? owner.name->view() : "*";
    StringBuilder mangled(qualifier.size() + name.size() + 2);
    mangled << '\0' << qualifier << '\0' << name.view();
    return mangled.take();
}

void apply_builtin_traits(Class& cls, const BuiltinClass& builtin) {
    cls.allows_dynamic_properties |= (builtin.flags & BuiltinClass::kAllowsDynamicProperties) != 0;
    cls.forbids_dynamic_properties |= (builtin.flags & BuiltinClass::kForbidsDynamicProperties) != 0;
    cls.is_serializable = (builtin.flags & BuiltinClass::kNotSerializable) == 0;
    cls.is_cloneable = (builtin.flags & BuiltinClass::kNotCloneable) == 0;
    if (builtin.native == nullptr) return;
    cls.native = builtin.native;
    cls.native_bytes = static_cast<uint32_t>(Heap::round_up(builtin.native->size));
    cls.is_cloneable &= builtin.native->copy != nullptr;
}

} // namespace

ClassRecord::ClassRecord(const ClassDeclaration& source) {
    kind = source.kind;
    name = source.name;
    modifiers = source.modifiers;
    declaration = &source;
    ancestors = {this};
    allows_dynamic_properties = source.allows_dynamic_properties;
    forbids_dynamic_properties = source.modifiers.is_readonly;
    is_serializable = !source.is_anonymous;
    if (source.builtin != nullptr) apply_builtin_traits(*this, *source.builtin);

    for (const ConstantDeclaration& constant : source.constants) {
        add_constant(constant);
    }
    for (const FunctionDeclaration* method : source.methods) {
        set_method(*lowercase_string(*method->name), runtime().functions->make(*method, this));
    }
    if (kind == ClassKind::Enum) add_enum_members(*this);
    for (const PropertyDeclaration& declared : source.properties) {
        add_property(declared);
    }
}

Property& ClassRecord::add_property(const String& property_name, Modifiers property_modifiers,
                                    TypeDeclaration type) {
    Property& property = own_properties.emplace_front();
    property.name = property_name;
    property.mangled_name = mangle(property_name, property_modifiers.visibility, *this);
    property.modifiers = property_modifiers;
    property.type = std::move(type);
    property.owner = this;
    property.root = this;
    properties.set(property_name, &property);
    return property;
}

Property& ClassRecord::add_property(const PropertyDeclaration& declared) {
    Property& property = add_property(*declared.name, declared.modifiers, declared.type);
    property.declaration = &declared;
    if (declared.default_value.is_present()) property.default_value = &declared.default_value;
    property.is_virtual = declared.is_virtual;
    for (const HookKind hook : kHookKinds) {
        if (declared.hooks[hook] != nullptr)
            property.hooks[hook] = &runtime().functions->make(*declared.hooks[hook], this);
    }
    return property;
}

void ClassRecord::add_constant(const ConstantDeclaration& constant) {
    ClassConstant& added = own_constants.emplace_front();
    added.declaration = &constant;
    added.owner = this;
    constants.set(*constant.name, &added);
}

void ClassRecord::set_method(const String& lowercase_name, const Function& method) {
    methods.set(lowercase_name, &method);
    if (!lowercase_name.view().starts_with("__")) return;
    for (const auto& [magic_name, slot] : kMagicSlots) {
        if (magic_name == lowercase_name.view()) magic.*slot = &method;
    }
}

void ClassRecord::assign_new_slot(Property& property) {
    property.slot = static_cast<uint32_t>(slot_properties.size());
    slot_properties.push_back(&property);
}

SourceLocation ClassRecord::location() const {
    if (declaration->unit == nullptr) return current_location();
    return {declaration->unit->file->view(), declaration->line};
}

std::string capitalized_kind(const Class& cls) {
    std::string word(kind_name(cls.kind));
    word[0] = to_upper(word[0]);
    return word;
}

} // namespace calf
