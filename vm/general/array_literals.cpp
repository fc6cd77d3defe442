#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

void add_element(Step& step, Array& array) {
    Value value = std::move(step.op.has(kByReference) ? step.held(1) : step.read(1));
    if (!step.has(2)) {
        array.append(std::move(value));
        return;
    }
    const std::optional<ArrayKey> key = to_array_key(step.read(2));
    if (!key) throw_illegal_offset();
    array.set(*key, std::move(value));
}

// Int keys are renumbered, and string keys kept.
void add_unpacked(Array& array, ArrayKey key, const Value& value) {
    if (key.is_int()) {
        array.append(value);
    } else {
        array.set(key, value);
    }
}

} // namespace

void start_array(Step& step) {
    ArrayRef array =
        step.op.has(kHasNames) ? Array::make_hash(step.op.extended) : Array::make(step.op.extended);
    if (step.has(1)) add_element(step, *array);
    step.set_result(std::move(array));
}

void add_array_element(Step& step) {
    add_element(step, step.raw(3).array_for_write());
}

void unpack_into_array(Step& step) {
    const Value& source = step.read(1);
    Array& array = step.raw(3).array_for_write();
    if (source.is_array()) {
        array.reserve(size_t{array.size()} + source.as_array().size());
        for (const auto [key, value] : source.as_array()) {
            add_unpacked(array, key, value.deref_if_sole());
        }
        return;
    }
    if (!source.is_object() || !source.as_object().cls().is_traversable) {
        throw_new(source.is_object() ? "TypeError" : "Error", "Only arrays and Traversables can be unpacked");
    }
    const Ref<ObjectIterator> iterator = iterate(source.as_object());
    for (iterator->rewind(); iterator->valid(); iterator->next()) {
        const Value value = iterator->current();
        const Value key = iterator->key();
        if (!key.is_int() && !key.is_string())
            throw_error("Keys must be of type int|string during array unpacking");
        add_unpacked(array, *to_array_key(key), value.deref());
    }
}

} // namespace calf::general
