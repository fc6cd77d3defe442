#include <cstdint>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "library/standard/arrays/property_table.h"
#include "library/standard/frameless.h"

// The internal pointer. A Table is an Array or a PropertyTable.
namespace calf::arrays {
namespace {

enum class Step : uint8_t { First, Previous, Next, Last };

template <typename Table>
uint32_t position_after(const Table& table, Step step) {
    if (step == Step::First) return table.skip_holes(0);
    if (step == Step::Last) return table.previous_position(table.end_position());
    const uint32_t position = table.pointer();
    if (position >= table.end_position()) return position;
    return step == Step::Next ? table.skip_holes(position + 1) : table.previous_position(position);
}

template <typename Table>
Value current_value(const Table& table) {
    const uint32_t position = table.pointer();
    return position < table.end_position() ? table.value_at(position).deref() : Value(false);
}

template <typename Table>
Value current_key(const Table& table) {
    const uint32_t position = table.pointer();
    return position < table.end_position() ? table.key_at(position).to_value() : Value();
}

// Holds the object, since an error handler can overwrite the variable.
ObjectRef object_argument(const Value& argument) {
    require_array_or_object(argument, 1);
    ObjectRef object = argument.as_object();
    deprecated("{0}(): Calling {0}() on an object is deprecated", running_function_name());
    // Once the pointer has passed over unset properties, setting them does not bring it back.
    const PropertyTable properties(*object);
    properties.set_pointer(properties.pointer());
    return object;
}

Value current(const Value& array) {
    if (array.is_array()) return current_value(array.as_array());
    return current_value(PropertyTable(*object_argument(array)));
}

Value key(const Value& array) {
    if (array.is_array()) return current_key(array.as_array());
    return current_key(PropertyTable(*object_argument(array)));
}

template <Step Where>
Value move_pointer(Reference& variable) {
    Value& subject = variable.value;
    if (subject.is_array() && subject.peek_array().is_exclusive()) {
        Array& array = subject.array_for_write();
        array.set_pointer(position_after(array, Where));
        return current_value(array);
    }
    if (subject.is_array()) {
        // A shared array is copied only if that changes its pointer. Copying alone does if it is past the
        // end.
        if (subject.as_array().pointer() >= subject.as_array().end_position() &&
            !subject.as_array().is_empty()) {
            subject.array_for_edit();
        }
        const uint32_t position = position_after(subject.as_array(), Where);
        if (position != subject.as_array().pointer()) subject.array_for_edit().set_pointer(position);
        return current_value(subject.as_array());
    }
    const ObjectRef object = object_argument(subject);
    const PropertyTable properties(*object);
    properties.set_pointer(position_after(properties, Where));
    return current_value(properties);
}

constexpr Builtin kPointersFunctions[] = {
    builtin<current>("current($array): mixed").frameless<on_array<current_value<Array>>>(),
    builtin<current>("pos($array): mixed"),
    builtin<key>("key($array): string|int|null").frameless<on_array<current_key<Array>>>(),
    builtin<move_pointer<Step::First>>("reset(&$array): mixed"),
    builtin<move_pointer<Step::Previous>>("prev(&$array): mixed"),
    builtin<move_pointer<Step::Next>>("next(&$array): mixed"),
    builtin<move_pointer<Step::Last>>("end(&$array): mixed"),
};

} // namespace

void add_pointers(Library& library) {
    library.add(kArea, kPointersFunctions);
}

} // namespace calf::arrays
