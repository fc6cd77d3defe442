// An object's properties as an array.

#include "runtime/classes/lazy_objects.h"
#include "runtime/classes/properties.h"
#include "runtime/classes/uncaught.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/native_state.h"

namespace calf {
namespace {

// Null if the method returns null.
ArrayRef call_debug_info(Object& object) {
    try {
        Value info = bound_method(object, *object.cls().magic.debug_info)();
        if (info.is_null()) return nullptr;
        if (info.is_array()) return info.take<Array>();
    } catch (const Unwind&) {
        warn_of_pending_exception();
    }
    fatal_error("__debuginfo() must return an array");
}

// Undef if the property has nothing to list.
Value listed_value(Object& object, const Property& property) {
    if (const Function* getter = property.hooks[kGetHook])
        return bound_method(object, *getter).call_for_reference({});
    if (property.is_virtual) return Value::undef();
    const Value& value = object.slots()[property.slot];
    return value.is_undef() && property.is_hooked() ? Value() : value.deref_if_sole();
}

template <typename ValueOf>
ArrayRef list_accessible(const Object& object, const Class* scope, ValueOf value_of) {
    const Class& cls = object.cls();
    ArrayRef visible = Array::make_hash(count_properties(object));
    for (const Property* property : cls.listed_properties()) {
        if (!is_reached_by_name(cls, *property, scope)) continue;
        Value value = value_of(*property);
        if (!value.is_undef()) visible->set(*property->name, std::move(value));
    }
    if (NativeState* state = object.native_state()) state->list_kept_properties(*visible);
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

} // namespace

ArrayRef accessible_properties(Object& object, const Class* scope) {
    const ObjectRef real = object.initialized();
    return list_accessible(*real, scope,
                           [&](const Property& property) { return listed_value(*real, property); });
}

ArrayRef accessible_raw_properties(const Object& object, const Class* scope) {
    return list_accessible(object, scope, [&](const Property& property) {
        return property.is_virtual ? Value::undef() : object.slots()[property.slot].deref_if_sole();
    });
}

ArrayRef debug_properties(Object& object) {
    if (object.cls().magic.debug_info != nullptr) {
        if (ArrayRef info = call_debug_info(object)) return info;
        deprecated("Returning null from {}::__debugInfo() is deprecated, return an empty array instead",
                   object.cls().display_name());
        return Array::empty();
    }
    if (Object* instance = LazyObject(object).instance()) {
        ArrayRef shown = Array::make_hash(1);
        shown->set("instance", *instance);
        return shown;
    }
    NativeState* state = object.native_state();
    ArrayRef chosen = state != nullptr ? state->debug_properties() : nullptr;
    return chosen ? chosen : mangled_properties(object);
}

ArrayRef cast_properties(Object& object) {
    NativeState* state = object.native_state();
    ArrayRef chosen = state != nullptr ? state->cast_properties() : nullptr;
    return chosen ? chosen : mangled_properties(object);
}

ArrayRef exported_properties(Object& object, Visibility most_hidden) {
    const ObjectRef real = object.initialized();
    if (!real->cls().has_hooks()) return cast_properties(*real);
    ArrayRef all = Array::make_hash(count_properties(*real));
    for (const Property* property : real->cls().listed_properties()) {
        if (property->modifiers.visibility > most_hidden) continue;
        Value value = listed_value(*real, *property);
        if (!value.is_undef()) all->set(ArrayKey::verbatim(*property->mangled_name), std::move(value));
    }
    for (const auto [key, value] :
         real->dynamic_properties ? *real->dynamic_properties : *core().empty_array) {
        all->set(key, value.deref_if_sole());
    }
    return all;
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
