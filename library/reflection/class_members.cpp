#include "library/reflection/class_members.h"

#include "library/reflection/members.h"
#include "library/reflection/modifiers.h"
#include "runtime/classes/initialization.h"
#include "runtime/classes/properties.h"

namespace calf::reflection {
namespace {

// "Base::name"
PropertySubject qualified_property(const Class& cls, std::string_view class_name, std::string_view name) {
    const Class& base = class_named(*String::make(class_name), kMissingClassCode);
    if (!cls.is_subtype_of(base)) {
        throw_new("ReflectionException",
                  fmt::format("Fully qualified property name {}::${} does not specify a base class of {}",
                              base.display_name(), name, cls.display_name()),
                  kMissingClassCode);
    }
    return property_of(base, nullptr, *String::make(name));
}

const Property* find_static(const Class& cls, const String& name) {
    initialize_class(cls);
    const Property* property = find_property(cls, name);
    return property && property->modifiers.is_static ? property : nullptr;
}

} // namespace

// ---- Methods

Value get_constructor(const ClassSubject& self) {
    const Function* constructor = self.cls->magic.construct;
    return constructor ? Value(reflect_method(*constructor, *self.cls)) : Value();
}

bool has_method(const ClassSubject& self, std::string_view name) {
    return find_method(*self.cls, nullptr, name).has_value();
}

ObjectRef get_method(const ClassSubject& self, std::string_view name) {
    return reflect_method(method_of(*self.cls, self.instance.get(), name));
}

ArrayRef get_methods(const ClassSubject& self, Filter filter) {
    ArrayRef methods = Array::make();
    for (const FunctionSubject& method : methods_of(self)) {
        if (passes(method, filter)) methods->append(reflect_method(method));
    }
    return methods;
}

// ---- Properties

bool class_has_property(const ClassSubject& self, const String& name) {
    if (self.cls->properties.find(name) != nullptr) return find_property(*self.cls, name) != nullptr;
    return self.instance && has_property(*self.instance, name, nullptr, PropertyTest::Exists);
}

ObjectRef get_property(const ClassSubject& self, const String& name) {
    const std::string_view text = name;
    const size_t separator = class_has_property(self, name) ? std::string_view::npos : text.find("::");
    return make_member_reflector(
        "ReflectionProperty",
        separator == std::string_view::npos
            ? property_of(*self.cls, self.instance.get(), name)
            : qualified_property(*self.cls, text.substr(0, separator), text.substr(separator + 2)));
}

ArrayRef get_properties(const ClassSubject& self, Filter filter) {
    ArrayRef reflected = Array::make();
    for (const PropertySubject& property : properties_of(self)) {
        if (passes(property, filter))
            reflected->append(make_member_reflector("ReflectionProperty", property));
    }
    return reflected;
}

ArrayRef get_static_properties(const ClassSubject& self) {
    initialize_class(*self.cls);
    ArrayRef values = Array::make();
    for (const PropertySubject& each : properties_of(self)) {
        if (!each.modifiers().is_static) continue;
        const Value& value = each.property->static_value.deref();
        if (!value.is_undef()) values->set(each.name(), value);
    }
    return values;
}

Value get_static_property_value(const ClassSubject& self, const String& name, const Value& fallback) {
    const Property* property = find_static(*self.cls, name);
    Value value = property ? static_value_of(*property) : Value::undef();
    if (!value.is_undef()) return value;
    if (!fallback.is_undef()) return fallback;
    if (property == nullptr) refuse("Property {}::${} does not exist", self.cls->display_name(), name);
    throw_error("Typed property {}::${} must not be accessed before initialization",
                property->owner->display_name(), name);
}

void set_static_property_value(const ClassSubject& self, const String& name, const Value& value) {
    const Property* property = find_static(*self.cls, name);
    if (property == nullptr)
        refuse("Class {} does not have a property named {}", self.cls->display_name(), name);
    assign_static(*property, value);
}

ArrayRef get_default_properties(const ClassSubject& self) {
    initialize_class(*self.cls);
    ArrayRef defaults = Array::make();
    const std::vector<PropertySubject> properties = properties_of(self);
    for (const bool is_static : {true, false}) {
        for (const PropertySubject& each : properties) {
            if (each.modifiers().is_static != is_static || !each.has_default()) continue;
            defaults->set(each.name(), initial_value_of(*each.property));
        }
    }
    return defaults;
}

// ---- Constants

bool has_constant(const ClassSubject& self, const String& name) {
    return self.cls->constants.find(name) != nullptr;
}

ArrayRef get_constants(const ClassSubject& self, Filter filter) {
    ArrayRef values = Array::make();
    for (const ClassConstant* constant : self.cls->constants) {
        const Value& value = value_of(*constant);
        if (passes(ClassConstantSubject{.constant = constant}, filter))
            values->set(*constant->declaration->name, value);
    }
    return values;
}

Value get_constant(const ClassSubject& self, const String& name) {
    evaluate_constants(*self.cls);
    if (const ClassConstant* const* constant = self.cls->constants.find(name)) return value_of(**constant);
    deprecated("ReflectionClass::getConstant() for a non-existent constant is deprecated, use "
               "ReflectionClass::hasConstant() to check if the constant exists");
    return false;
}

ArrayRef get_reflection_constants(const ClassSubject& self, Filter filter) {
    ArrayRef reflected = Array::make();
    for (const ClassConstant* constant : self.cls->constants) {
        if (passes(ClassConstantSubject{.constant = constant}, filter))
            reflected->append(reflect_constant("ReflectionClassConstant", *constant));
    }
    return reflected;
}

Value get_reflection_constant(const ClassSubject& self, const String& name) {
    const ClassConstant* const* constant = self.cls->constants.find(name);
    return constant ? Value(reflect_constant("ReflectionClassConstant", **constant)) : Value(false);
}

} // namespace calf::reflection
