// An object's properties as an array.

#include "runtime/classes/properties.h"
#include "runtime/classes/uncaught.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/native_state.h"

namespace calf {
namespace {

ArrayRef call_debug_info(Object& object) {
    try {
        Value info = bound_method(object, *object.cls().magic.debug_info)();
        if (info.is_null()) return Array::empty();
        if (info.is_array()) return info.take<Array>();
    } catch (const Unwind&) {
        warn_of_pending_exception();
    }
    fatal_error("__debuginfo() must return an array");
}

} // namespace

ArrayRef accessible_properties(const Object& object, const Class* scope) {
    const Class& cls = object.cls();
    ArrayRef visible = Array::make_hash(count_properties(object));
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
    if (!mangled_name.starts_with('\0')) return {mangled_name, {}};
    const size_t class_end = mangled_name.find('\0', 1);
    const bool is_illegal = mangled_name.size() < 3 || class_end == 1;
    if (is_illegal || class_end >= mangled_name.size() - 1) {
        notice("{} member variable name", is_illegal ? "Illegal" : "Corrupt");
        return {mangled_name, {}};
    }
    // An anonymous class's name has a NUL of its own, so the property's name follows the last one.
    return {mangled_name.substr(mangled_name.rfind('\0') + 1), mangled_name.substr(1, class_end - 1)};
}

} // namespace calf
