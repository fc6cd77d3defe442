#include "library/standard/variables/unserialized_objects.h"

#include <algorithm>

#include "library/standard/strings/text.h"
#include "library/standard/variables/property_names.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"
#include "runtime/classes/type_checks.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

const Class* load_through_callback(std::string_view class_name) {
    const std::string name = runtime().settings.get("unserialize_callback_func").value_or("");
    if (name.empty()) return nullptr;
    std::string why;
    const std::optional<Callable> callback = resolve_callable(name, &why);
    if (!callback) throw_error("Invalid callback {}, {}", name, why);
    (*callback)(class_name);
    const Class* cls = load_class(class_name);
    if (cls == nullptr) function_warning("Function {}() hasn't defined the class it was called for", name);
    return cls;
}

const Property* find_declared_property(const Class& cls, const String& mangled_name) {
    const auto [name, owner] = unmangle(mangled_name);
    // The visibility may have changed since the object was serialized.
    if (owner.empty() || owner == "*" || equals_ignoring_case(owner, *cls.name)) {
        const Property* const* found =
            owner.empty() ? cls.properties.find(mangled_name) : cls.properties.find(name);
        if (found != nullptr && !(*found)->modifiers.is_static) return *found;
    }
    for (const Property* property : cls.slot_properties) {
        if (property->mangled_name->equals(mangled_name)) return property;
    }
    return nullptr;
}

} // namespace

bool is_valid_class_name(std::string_view name) {
    return std::all_of(name.begin(), name.end(), [](char byte) {
        return is_alpha(byte) || is_digit(byte) || byte == '_' || byte == '\\' || (byte & 0x80) != 0;
    });
}

const Class* find_class_to_unserialize(std::string_view name, const UnserializeOptions* options) {
    if (options && options->allowed_classes && !options->allowed_classes->contains(lowercase(name)))
        return nullptr;
    const Class* cls = load_class(name);
    return cls ? cls : load_through_callback(name);
}

ObjectRef make_incomplete_object(std::string_view class_name) {
    ObjectRef object = instantiate(builtin_class(kIncompleteClass));
    store_property(*object, {.name = String::make(kIncompleteNameProperty)}, class_name);
    return object;
}

const Class* find_serialized_enum(std::string_view full_name) {
    const size_t colon = full_name.find(':');
    if (colon == std::string_view::npos) {
        function_warning("Invalid enum name '{}' (missing colon)", full_name);
        return nullptr;
    }
    const std::string_view name = full_name.substr(0, colon);
    if (!is_valid_class_name(name)) return nullptr;
    const Class* cls = load_class(name);
    if (cls != nullptr && is_enum(*cls)) return cls;
    function_warning("Class '{}' {}", name, cls ? "is not an enum" : "not found");
    return nullptr;
}

Object* find_serialized_case(const Class& cls, std::string_view full_name) {
    const size_t colon = full_name.find(':');
    const std::string_view enum_name = full_name.substr(0, colon);
    const StringRef name = String::make(full_name.substr(colon + 1));
    if (Object* enum_case = find_enum_case(cls, *name)) return enum_case;
    if (cls.constants.find(*name) == nullptr) {
        function_warning("Undefined constant {}::{}", enum_name, *name);
    } else {
        function_warning("{}::{} is not an enum case", enum_name, *name);
    }
    return nullptr;
}

std::optional<PropertyTarget> find_property_target(const Object& object, const String& mangled_name) {
    const Class& cls = object.cls();
    if (!cls.properties.is_empty()) {
        if (!checked_unmangle(mangled_name)) return std::nullopt;
        if (const Property* declared = find_declared_property(cls, mangled_name)) {
            if (!declared->is_virtual) return PropertyTarget{declared};
            function_warning("Cannot unserialize value for virtual property {}::${}", cls.display_name(),
                             *declared->name);
            return std::nullopt;
        }
    }
    const bool is_new = !object.dynamic_properties || !object.dynamic_properties->find_name(mangled_name);
    if (is_new && !cls.allows_dynamic_properties) {
        const std::string_view name = until_nul(unmangle(mangled_name).name);
        if (cls.forbids_dynamic_properties) {
            throw_error("Cannot create dynamic property {}::${}", cls.display_name(), name);
        }
        deprecated("Creation of dynamic property {}::${} is deprecated", cls.display_name(), name);
    }
    return PropertyTarget{.name = mangled_name};
}

void store_declared_property(Value& slot, const Property& property, Value value) {
    if (property.is_typed()) {
        if (value.is_reference()) {
            check_property_binding(property, value.as_reference(), true);
            value.as_reference().add_type_source(property);
        } else {
            check_property_type(property, value, true);
        }
        if (slot.is_reference()) slot.as_reference().remove_type_source(property);
    }
    slot = std::move(value);
}

void store_property(Object& object, const PropertyTarget& target, Value value) {
    if (const Property* property = target.declared) {
        return store_declared_property(object.slots()[property->slot], *property, std::move(value));
    }
    if (!object.dynamic_properties) object.dynamic_properties = Array::make_hash();
    Array::separate(object.dynamic_properties).set(ArrayKey::verbatim(*target.name), std::move(value));
}

} // namespace calf
