#include "library/reflection/members.h"

#include "runtime/classes/properties.h"
#include "runtime/classes/type_checks.h"

namespace calf::reflection {

PropertySubject property_of(const Class& cls, const Object* instance, const String& name) {
    const Property* property = find_property(cls, name);
    const NativeState* state = instance != nullptr ? instance->native_state() : nullptr;
    const bool is_kept = state != nullptr && state->keeps_property(name);
    if (property == nullptr && !is_kept && !has_dynamic_property(instance, name)) {
        refuse("Property {}::${} does not exist", cls.display_name(), name.c_str());
    }
    return {{}, property, &cls, name};
}

std::vector<PropertySubject> properties_of(const ClassSubject& subject) {
    const Class& cls = *subject.cls;
    std::vector<PropertySubject> found;
    for (const Property* property : cls.properties) {
        if (find_property(cls, *property->name)) found.push_back({{}, property, &cls, property->name});
    }
    if (!subject.instance || !subject.instance->dynamic_properties) return found;
    for (const auto [key, value] : *subject.instance->dynamic_properties) {
        if (key.is_string()) found.push_back({{}, nullptr, &cls, key.as_string()});
    }
    return found;
}

const Property* effective_property(const PropertySubject& subject, const Object& instance) {
    if (subject.modifiers().visibility == Visibility::Private) return subject.property;
    const Property* const* found = instance.cls().properties.find(subject.name());
    return found != nullptr ? *found : nullptr;
}

std::vector<FunctionSubject> methods_of(const ClassSubject& subject) {
    const Class& cls = *subject.cls;
    std::vector<FunctionSubject> found;
    for (const Function* method : cls.methods) {
        if (method->modifiers.visibility == Visibility::Private && method->scope != &cls) continue;
        found.push_back({.function = method, .found_in = &cls});
    }
    const std::optional<FunctionSubject> invoke = find_method(cls, subject.instance.get(), "__invoke");
    if (invoke && invoke->is_invoke) found.push_back(*invoke);
    return found;
}

ClassConstantSubject constant_of(const Class& cls, const String& name) {
    const ClassConstant* const* constant = cls.constants.find(name);
    if (constant == nullptr) refuse("Constant {}::{} does not exist", cls.display_name(), name);
    return {.constant = *constant};
}

const Value& static_value_of(const Property& property) {
    return find_static_property(*property.owner, *property.name, property.owner, false)->static_value.deref();
}

void assign_static(const Property& property, Value value) {
    static_value_of(property);
    if (property.is_typed()) check_property_type(property, value, false);
    if (property.static_value.is_reference())
        return property.static_value.as_reference().assign(std::move(value));
    property.static_value = std::move(value);
}

} // namespace calf::reflection
