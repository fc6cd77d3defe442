#include "runtime/calls/casts.h"

#include "runtime/calls/closure.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

bool is_array_as_it_stands(const Array& properties) {
    for (const auto [key, value] : properties) {
        if (value.is_reference() || key.is_int() || ArrayKey(key.as_string()).is_int()) return false;
    }
    return true;
}

// Property tables keep "12" a string, and arrays make it an int.
ArrayRef object_to_array(Object& object) {
    if (Closure::of(object) != nullptr) return Array::list_of({Value(object)});
    ArrayRef properties = cast_properties(object);
    if (properties->is_empty()) return Array::empty();
    if (!properties->is_shared() && is_array_as_it_stands(*properties)) return properties;
    ArrayRef array = Array::make_hash(properties->size());
    for (const auto [key, value] : *properties) {
        array->set(key.is_int() ? key : ArrayKey(key.as_string()), value.deref_if_sole());
    }
    return array;
}

ArrayRef array_to_properties(const Array& array) {
    ArrayRef properties = Array::make_hash(array.size());
    for (const auto [key, value] : array) {
        const StringRef name = key.is_int() ? int_to_string(key.as_int()) : StringRef(key.as_string());
        properties->set(ArrayKey::verbatim(*name), value.deref_if_sole());
    }
    return properties;
}

} // namespace

ArrayRef to_array(const Value& value) {
    const Value& plain = value.deref();
    if (plain.is_array()) return plain.as_array();
    if (plain.is_object()) return object_to_array(plain.as_object());
    return plain.is_set() ? Array::list_of({plain}) : Array::empty();
}

ObjectRef to_object(const Value& value) {
    const Value& plain = value.deref();
    if (plain.is_object()) return plain.as_object();
    ObjectRef object = make_std_object();
    if (plain.is_array()) {
        if (!plain.as_array().is_empty()) object->dynamic_properties = array_to_properties(plain.as_array());
    } else if (plain.is_set()) {
        object->dynamic_properties = Array::make_hash(1);
        object->dynamic_properties->set("scalar", plain);
    }
    return object;
}

} // namespace calf
