#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/copy_observer.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

Value take_element(Step& step) {
    return std::move(step.op.has(kByReference) ? step.held(1) : step.read(1));
}

// Nothing for an element that is appended.
std::optional<ArrayKey> key_of_element(Step& step) {
    if (!step.has(2)) return std::nullopt;
    // An undefined variable gets only its own warning.
    const bool is_undefined = step.raw(2).is_undef();
    const Value& key = step.read(2);
    return is_undefined ? ArrayKey::verbatim(*core().empty_string) : require_array_key(key);
}

void add_element(Array& array, std::optional<ArrayKey> key, Value value) {
    if (key) {
        array.set(*key, std::move(value));
    } else {
        array.append(std::move(value));
    }
}

// Whether `[...$array]` would equal the array in every way that a script can tell.
bool unpacks_to_itself(const Array& array) {
    return !array.is_empty() && array.has_sequential_indexes() && !array.has_cursors() &&
           array.pointer() == array.first_position() && (array.is_packed() || array.next_index() != 0);
}

// Int keys are renumbered, and string keys kept.
void add_unpacked(Array& array, ArrayKey key, const Value& value) {
    if (key.is_int()) {
        array.append(value);
    } else {
        array.set(key, value);
    }
}

// The copy of a large array can wait if the literal becomes its next version.
void unpack_elements(Value& literal, const Value& source) {
    const uint32_t count = source.peek_array().size();
    if (count == 0) return;
    const Array& built = literal.as_array();
    if (built.is_empty() && unpacks_to_itself(source.as_array())) {
        literal = source;
        return;
    }
    if (built.is_dense() && built.size() < count && source.as_array().is_dense()) {
        if (ArrayRef longer = source.as_array().next_version(built.size())) {
            longer->prepend(built);
            literal = std::move(longer);
            return;
        }
    }
    if (built.size() < count) note_copy(source.as_array());
    Array& array = literal.array_for_edit(count);
    if (array.is_packed() || array.size() < count) array.reserve(size_t{array.size()} + count);
    for (const auto [key, value] : source.as_array()) {
        add_unpacked(array, key, value.deref_if_sole());
    }
}

} // namespace

void start_array(Step& step) {
    ArrayRef array =
        step.op.has(kHasNames) ? Array::make_hash(step.op.extended) : Array::make(step.op.extended);
    if (step.has(1)) {
        Value value = take_element(step);
        add_element(*array, key_of_element(step), std::move(value));
    }
    step.set_result(std::move(array));
}

void add_array_element(Step& step) {
    Value value = take_element(step);
    const std::optional<ArrayKey> key = key_of_element(step);
    add_element(step.raw(3).array_for_edit(), key, std::move(value));
}

Value& read_unpacked(Step& step) {
    Value& source = step.read(1);
    if (source.is_object() && source.as_object().cls().has_hooks() &&
        !source.as_object().cls().is_traversable)
        source = accessible_properties(source.as_object(), step.scope());
    return source;
}

void unpack_into_array(Step& step) {
    Value& source = read_unpacked(step);
    if (source.is_array()) return unpack_elements(step.raw(3), source);
    if (!source.is_object() || !source.as_object().cls().is_traversable) {
        throw_new(source.is_object() ? "TypeError" : "Error",
                  fmt::format("Only arrays and Traversables can be unpacked, {} given", value_name(source)));
    }
    const Ref<ObjectIterator> iterator = iterate(source.as_object());
    for (iterator->rewind(); iterator->valid(); iterator->next()) {
        const Value value = iterator->current();
        const Value key = iterator->key();
        if (!key.is_int() && !key.is_string())
            throw_error("Keys must be of type int|string during array unpacking");
        add_unpacked(step.raw(3).array_for_edit(), *to_array_key(key), value.deref());
    }
}

} // namespace calf::general
