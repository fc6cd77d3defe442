// The elements of arrays, and the properties of objects.

#include "embed/api/boundary.h"
#include "runtime/classes/properties.h"

namespace calf::api {
namespace {

const Array& array_of(calf_engine* engine, const calf_value* handle) {
    const Value& value = value_of(engine, handle);
    if (!value.is_array()) refuse(CALF_ERROR_USAGE, "The value is not an array");
    return value.as_array();
}

Array& writable_array_of(calf_engine* engine, calf_value* handle) {
    array_of(engine, handle);
    handle->cursor = {};
    return handle->value.array_for_write();
}

ArrayKey key_of(calf_engine* engine, const calf_value* handle) {
    const Value& key = value_of(engine, handle);
    if (key.is_int()) return key.as_int();
    if (!key.is_string()) refuse(CALF_ERROR_USAGE, "A key must be an int or a string");
    return key.as_string();
}

Value element_of(const Array& array, ArrayKey key) {
    if (const Value* element = array.find(key)) return *element;
    refuse(CALF_ERROR_NOT_FOUND, key.is_int() ? fmt::format("Undefined array key {}", key.as_int())
                                              : fmt::format("Undefined array key \"{}\"", key.as_string()));
}

// Resumes from the element that this handle last gave, so that a walk over an array with holes is linear.
uint32_t position_of(const calf_value& handle, const Array& array, size_t ordinal) {
    if (ordinal >= array.size())
        refuse(CALF_ERROR_NOT_FOUND, fmt::format("No element at position {}", ordinal));
    if (array.size() == array.end_position()) return static_cast<uint32_t>(ordinal);
    calf_value::Cursor& cursor = handle.cursor;
    if (cursor.ordinal > ordinal) cursor = {};
    for (cursor.position = array.skip_holes(cursor.position); cursor.ordinal < ordinal; ++cursor.ordinal) {
        cursor.position = array.skip_holes(cursor.position + 1);
    }
    return cursor.position;
}

Value property_of(Object& object, const String& name) {
    if (object.cls().magic.get == nullptr && !has_property(object, name, nullptr, PropertyTest::Exists)) {
        refuse(CALF_ERROR_NOT_FOUND,
               fmt::format("Undefined property: {}::${}", object.cls().display_name(), name));
    }
    return read_property(object, name, nullptr);
}

} // namespace
} // namespace calf::api

using namespace calf;
using namespace calf::api;

calf_value* calf_array_get(calf_engine* engine, const calf_value* array, const calf_value* key) {
    return produce(engine, [&] { return element_of(array_of(engine, array), key_of(engine, key)); });
}

// Each write copies the element first, so that an array that is stored into itself gets separated.
bool calf_array_set(calf_engine* engine, calf_value* array, const calf_value* key, const calf_value* value) {
    return perform(engine, [&] {
        Value element = value_of(engine, value);
        writable_array_of(engine, array).set(key_of(engine, key), std::move(element));
    });
}

bool calf_array_append(calf_engine* engine, calf_value* array, const calf_value* value) {
    return perform(engine, [&] {
        Value element = value_of(engine, value);
        writable_array_of(engine, array).append(std::move(element));
    });
}

calf_value* calf_array_key_at(calf_engine* engine, const calf_value* array, size_t position) {
    return produce(engine, [&] {
        const Array& elements = array_of(engine, array);
        return elements.key_at(position_of(*array, elements, position)).to_value();
    });
}

calf_value* calf_array_value_at(calf_engine* engine, const calf_value* array, size_t position) {
    return produce(engine, [&] {
        const Array& elements = array_of(engine, array);
        return elements.value_at(position_of(*array, elements, position));
    });
}

calf_value* calf_get_field(calf_engine* engine, const calf_value* container, const char* name) {
    return produce(engine, [&] {
        const Value& holder = value_of(engine, container);
        const StringRef key = String::make(text_of(name));
        return holder.is_object() ? property_of(holder.as_object(), *key)
                                  : element_of(array_of(engine, container), *key);
    });
}

bool calf_set_field(calf_engine* engine, calf_value* container, const char* name, const calf_value* value) {
    return perform(engine, [&] {
        Value field = value_of(engine, value);
        const StringRef key = String::make(text_of(name));
        if (value_of(engine, container).is_object()) {
            write_property(container->value.as_object(), *key, std::move(field), nullptr, false);
        } else {
            writable_array_of(engine, container).set(*key, std::move(field));
        }
    });
}
