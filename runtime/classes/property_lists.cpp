// An object's properties as an array.

#include "runtime/calls/callable.h"
#include "runtime/classes/native_state.h"
#include "runtime/classes/properties.h"
#include "runtime/environment/errors.h"

namespace calf {
namespace {

ArrayRef table_sized_for(const Object& object) {
    const size_t dynamic_count = object.dynamic_properties ? object.dynamic_properties->size() : 0;
    return Array::make_hash(object.cls().slot_properties.size() + dynamic_count);
}

ArrayRef call_debug_info(Object& object) {
    Value info = bound_method(object, *object.cls().magic.debug_info)();
    if (info.is_null()) return Array::empty();
    if (!info.is_array()) fatal_error("__debuginfo() must return an array");
    return info.take<Array>();
}

} // namespace

ArrayRef mangled_properties(const Object& object) {
    const std::vector<const Property*>& declared = object.cls().slot_properties;
    if (declared.empty()) return object.dynamic_properties ? object.dynamic_properties : Array::empty();
    ArrayRef all = table_sized_for(object);
    for (const Property* property : declared) {
        const Value& value = object.slots()[property->slot];
        if (!value.is_undef()) all->set(ArrayKey::verbatim(*property->mangled_name), value.deref_if_sole());
    }
    if (!object.dynamic_properties) return all;
    for (const auto [key, value] : *object.dynamic_properties) {
        all->set(key, value.deref_if_sole());
    }
    return all;
}

ArrayRef accessible_properties(const Object& object, const Class* scope) {
    const Class& cls = object.cls();
    ArrayRef visible = table_sized_for(object);
    for (const Property* property : cls.slot_properties) {
        const Value& value = object.slots()[property->slot];
        if (value.is_undef() || find_accessible_property(cls, *property->name, scope) != property) continue;
        visible->set(*property->name, value.deref_if_sole());
    }
    if (!object.dynamic_properties) return visible;
    for (const auto [key, value] : *object.dynamic_properties) {
        if (key.is_int()) {
            visible->set(key, value.deref_if_sole());
        } else if (find_accessible_property(cls, key.as_string(), scope) == nullptr) {
            visible->set(key.as_string(), value.deref_if_sole());
        }
    }
    return visible;
}

ArrayRef debug_properties(Object& object) {
    if (object.cls().magic.debug_info != nullptr) return call_debug_info(object);
    NativeState* state = object.native_state();
    ArrayRef chosen = state != nullptr ? state->debug_properties() : nullptr;
    return chosen ? chosen : mangled_properties(object);
}

ArrayRef cast_properties(Object& object) {
    NativeState* state = object.native_state();
    ArrayRef chosen = state != nullptr ? state->cast_properties() : nullptr;
    return chosen ? chosen : mangled_properties(object);
}

UnmangledName unmangle(std::string_view mangled_name) {
    // An anonymous class's name has a NUL of its own, so the property's name follows the last one.
    const size_t separator = mangled_name.rfind('\0');
    if (!mangled_name.starts_with('\0') || separator < 2) return {mangled_name, {}};
    const std::string_view class_name = mangled_name.substr(1, mangled_name.find('\0', 1) - 1);
    return {mangled_name.substr(separator + 1), class_name};
}

} // namespace calf
