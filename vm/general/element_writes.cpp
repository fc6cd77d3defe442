#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/type_checks.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/array_cursor.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

// An array that is being written to while warnings are raised. Their handler may drop or share it; the pin
// keeps it alive, and tells whether to abandon the write.
class PinnedArray {
public:
    explicit PinnedArray(Array& array) : array_(array), holders_(array.refcount) { array.prepare_to_read(); }

    bool is_writable() const { return array_->refcount == holders_; }
    // After some warnings PHP writes even to an array that the handler has shared, as its exception's trace
    // does.
    bool is_alive() const { return array_->is_shared(); }
    Array* operator->() const { return array_.get(); }

private:
    ArrayRef array_;
    uint32_t holders_;
};

bool becomes_array(Type container) {
    return container <= Type::False;
}

// The array in `place`, unshared, and made from null or false if need be. Null if the write is abandoned.
Array* array_in(Value& place, bool warns_of_false = true) {
    Value& container = place.deref();
    if (container.is_array()) return &container.array_for_edit();
    if (!becomes_array(container.type())) throw_error("Cannot use a scalar value as an array");
    if (place.is_reference() && place.as_reference().is_typed())
        check_array_autovivification(place.as_reference());

    const bool was_false = container.is_false();
    container = Array::make();
    Array& array = container.array_for_write();
    const PinnedArray pinned(array);
    if (was_false && warns_of_false) deprecated("Automatic conversion of false to array is deprecated");
    return pinned.is_alive() ? &array : nullptr;
}

// Gives every warning that is due, and only then finds the element that op2 names. Null if the write is
// abandoned, or if there is nothing to unset.
Value* element_in(Step& step, Array& array, WriteMode mode) {
    const PinnedArray pinned(array);
    std::optional<ArrayKey> key;
    if (step.has(2)) {
        const Value& offset = step.read(2);
        key = require_array_key(offset);
        if (!offset.is_int() && !offset.is_string()) check_pending();
        if (mode != WriteMode::Write && pinned.is_writable() && !array.contains(*key)) {
            if (mode == WriteMode::Unset) return nullptr;
            warn_undefined_key(*key);
            check_pending();
        }
    }
    if (!pinned.is_writable()) return nullptr;
    if (step.op.opcode == Opcode::ASSIGN_DIM) step.read(3);
    if (!pinned.is_alive()) return nullptr;
    return key ? &array.find_or_add(*key) : &array.append_slot();
}

const Value* offset_of(Step& step) {
    return step.has(2) ? &step.read(2) : nullptr;
}

// What a nested write into an ArrayAccess object works on.
Value place_in_object(Step& step, Object& object, WriteMode mode) {
    const ObjectRef held = object;
    const Value* offset = offset_of(step);
    NativeState* state = object.native_state();
    // A built-in container warns of a missing element before it adds one, and adds none for unset().
    const bool reads_first = state != nullptr && mode != WriteMode::Write && offset != nullptr &&
                             object.cls().is_array_access &&
                             object.cls().interface_methods.offset_get->is_builtin();
    const bool is_unset = mode == WriteMode::Unset;
    const bool is_missing = reads_first && calf::read_element(object, offset, is_unset).is_null();
    // That read has warned of a fraction or a null already.
    if (reads_first && offset->is_null()) step.read(2) = String::empty();
    if (reads_first && offset->is_float()) step.read(2) = float_to_int(offset->as_float());
    if (state != nullptr && !(is_unset && is_missing)) {
        Value* place = state->element_for_write(offset);
        // A warning's handler may have dropped the object.
        if (place != nullptr) return held->is_shared() ? Value::indirect(place) : Value();
    }
    Value element = calf::read_element(object, offset, reads_first);
    if (!element.is_reference() && !element.is_object()) {
        notice("Indirect modification of overloaded element of {} has no effect",
               object.cls().display_name());
    }
    return element;
}

// If the read of `$object[$offset] += 1` throws, PHP puts an error of its own on top.
Value read_for_update(Object& object, const Value* offset) {
    try {
        return calf::read_element(object, offset, false).deref();
    } catch (const Unwind&) {
        const Class& cls = object.cls();
        const bool wraps_array = cls.is_subtype_of(builtin_class("ArrayObject")) ||
                                 cls.is_subtype_of(builtin_class("ArrayIterator"));
        if (wraps_array || core().unwinding != Unwinding::Exception) throw;
        throw_error("Cannot use object of type {} as array", cls.display_name());
    }
}

// For a container that is no array, and does not become one.
void fetch_from_scalar(Step& step, Type scalar, WriteMode mode) {
    const bool is_unset = mode == WriteMode::Unset;
    // The write comes to nothing, but these still warn of an undefined offset.
    if (step.has(2) && (becomes_array(scalar) || step.op.opcode == Opcode::ASSIGN_DIM_OP)) step.read(2);
    if (!becomes_array(scalar)) {
        throw_error("{}", is_unset ? "Cannot unset offset in a non-array variable"
                                   : "Cannot use a scalar value as an array");
    }
    if (scalar == Type::False) deprecated("Automatic conversion of false to array is deprecated");
}

bool will_be_bound(const Instruction& fetch) {
    return fetch.opcode == Opcode::FETCH_LIST_W ||
           static_cast<PlaceUse>(fetch.extended) == PlaceUse::Reference;
}

// `++` and `--` warn of most strings before they store, and the handler may move the element. A reference
// stays where it is.
bool must_be_boxed(const Instruction& fetch, const Value& element) {
    return fetch.opcode == Opcode::FETCH_DIM_RW &&
           static_cast<PlaceUse>(fetch.extended) == PlaceUse::IncDec && element.deref().is_string() &&
           parse_numeric(element.deref().as_string()).is_null();
}

struct FoundElement {
    Value* element = nullptr; // Null if the write is abandoned, or if there is nothing to unset.
    Array* array = nullptr;
};

// For a place that holds no object. Once this has warned, the place itself may have moved.
FoundElement find_in(Step& step, Value& place, WriteMode mode) {
    if (place.deref().is_string()) refuse_string_offset_place(step);
    if (place.is_undef() && mode != WriteMode::Write) {
        step.warn_undefined(1);
        if (mode == WriteMode::ReadWrite) place = nullptr; // Whatever the handler has put there.
    }
    const Type type = place.deref().type();
    if (type != Type::Array && (mode == WriteMode::Unset || !becomes_array(type))) {
        fetch_from_scalar(step, type, mode);
        return {};
    }
    // PHP is silent when a fetch converts a false that a reference holds.
    Array* array = array_in(place, !place.is_reference() || step.op.opcode == Opcode::ASSIGN_DIM_OP);
    Value* element = array != nullptr ? element_in(step, *array, mode) : nullptr;
    if (element == nullptr) return {};
    if (step.has(3)) {
        array->note_stored(step.raw(3).deref());
    } else if (will_be_bound(step.op) || must_be_boxed(step.op, *element)) {
        array->note_any_stored();
    } else if (mode != WriteMode::Unset) {
        array->note_identity_stored();
    }
    return {element, array};
}

// A place, or a value where there is none.
Value place_in(Step& step, Value& place, WriteMode mode) {
    if (place.deref().is_object()) return place_in_object(step, place.deref().as_object(), mode);
    Value* element = find_in(step, place, mode).element;
    return element != nullptr ? Value::indirect(element) : Value();
}

} // namespace

void fetch_element_place(Step& step) {
    const Opcode opcode = step.op.opcode;
    const WriteMode mode = opcode == Opcode::FETCH_DIM_W    ? WriteMode::Write
                           : opcode == Opcode::FETCH_DIM_RW ? WriteMode::ReadWrite
                                                            : WriteMode::Unset;
    Value place = place_in(step, step.place(1), mode);
    if (place.is_indirect() && must_be_boxed(step.op, *place.as_indirect())) {
        place = place.as_indirect()->make_reference();
    }
    step.set_result(std::move(place));
}

void fetch_list_reference(Step& step) {
    Value& container = step.raw(1);
    if (!container.is_reference()) {
        notice("Attempting to set reference to non referenceable value");
        read_element(step);
        return;
    }
    Value element = place_in(step, container, WriteMode::Write);
    step.set_result((element.is_indirect() ? *element.as_indirect() : element).make_reference());
}

void assign_element(Step& step) {
    // Taken first, so that an array that is stored into itself counts as shared.
    const bool is_value_undefined = step.kind(3) != OperandKind::Temporary && step.raw(3).is_undef();
    if (!is_value_undefined) step.read(3);

    Value& place = step.place(1);
    if (place.deref().is_object()) {
        const ObjectRef object = place.deref().as_object();
        const Value* offset = offset_of(step);
        step.set_result(step.read(3));
        write_element(*object, offset, step.read(3));
        return;
    }
    if (place.deref().is_string()) {
        assign_string_offset(step, place.deref());
        return;
    }
    Array* array = array_in(place);
    if (array == nullptr) return;
    Value* element = element_in(step, *array, WriteMode::Write);
    if (element == nullptr) return;
    array->note_stored(step.read(3));
    step.set_result(assign_to(*element, std::move(step.read(3)), step.is_strict()));
}

void update_element(Step& step) {
    const auto operation = static_cast<Opcode>(step.op.extended);
    Value& place = step.place(1);
    if (place.deref().is_object()) {
        const ObjectRef object = place.deref().as_object();
        const Value* offset = offset_of(step);
        const Value& operand = step.read(3);
        Value element = read_for_update(*object, offset);
        step.set_result(update_value(element, {operation, &operand}));
        write_element(*object, offset, std::move(element));
        return;
    }
    const auto [element, array] = find_in(step, place, WriteMode::ReadWrite);
    if (element == nullptr) return;
    // The place that holds the array may move, and a count on the array would send other writes to a copy.
    ArrayCursor watcher;
    watcher.seek(*array, 0);
    const Value key = array->key_at(array->position_of(*element)).to_value();
    const auto find_again = [&watcher, &key, array = array]() -> Value* {
        if (watcher.array() != array) return nullptr;
        return &array->find_or_add(key.is_int() ? ArrayKey(key.as_int())
                                                : ArrayKey::verbatim(key.as_string()));
    };
    step.set_result(update_moving_place(step, *element, operation, find_again));
}

void unset_element(Step& step) {
    Value& place = step.place(1);
    if (place.deref().is_array()) {
        const PinnedArray array(place.deref().array_for_edit());
        Value& offset = step.read(2);
        if (offset.is_null()) offset = String::empty(); // Here alone null is not deprecated.
        const ArrayKey key = require_array_key(offset, OffsetUse::Unset);
        if (offset.is_float()) check_pending();
        const Value* element = array.is_writable() ? array->find(key) : nullptr;
        if (element == nullptr) return;
        step.held(3) = *element; // Dies after the pin is gone, since its destructor may write to the array.
        array->erase_at(array->position_of(*element));
        return;
    }
    if (place.is_undef()) step.warn_undefined(1);
    const Value container = place.deref();
    const Value& offset = step.read(2);
    if (container.is_object()) {
        calf::unset_element(container.as_object(), offset);
    } else if (container.is_string()) {
        throw_error("Cannot unset string offsets");
    } else if (container.is_false()) {
        deprecated("Automatic conversion of false to array is deprecated");
    } else if (container.is_set()) {
        throw_error("Cannot unset offset in a non-array variable");
    }
}

} // namespace calf::general
