#pragma once

#include "runtime/model/native_state.h"
#include "vm/fast/arithmetic.h"
#include "vm/fast/comparisons.h"
#include "vm/fast/registers.h"

// Array elements and string offsets, under int and string keys.
namespace calf::fast {

const Value* find_by_digits(const Array& array, const String& key);

// A string that plainly spells no integer.
CALF_HANDLER bool is_name(const Value& key) {
    return key.is_string() && !may_be_index(key.as_string());
}

// An outdated array seems to lack every key, so a miss there says nothing.
CALF_HANDLER bool is_outdated_array(const Value& container) {
    return container.is_array() && container.peek_array().is_outdated();
}

// A constant key of the variant's is known to spell no integer, and to have its hash.
template <Shape S>
CALF_HANDLER bool is_name(Input<S> key) {
    return S == Shape::Const ? key.value.is_string() : is_name(key.get());
}

template <Shape S>
CALF_HANDLER uint32_t hash_of(Input<S> name) {
    return S == Shape::Const ? name.value.as_string().known_hash() : name.get().as_string().hash();
}

template <Shape S>
CALF_HANDLER const Value* find_element(const Array& array, Input<S> key) {
    if (key.get().is_int()) [[likely]] {
        return array.find_index(key.get().as_int());
    }
    if (is_name(key)) [[likely]] {
        return array.is_packed() ? nullptr : array.find_in_hash(key.get().as_string(), hash_of(key));
    }
    return S != Shape::Const && key.get().is_string() ? find_by_digits(array, key.get().as_string())
                                                      : nullptr;
}

// In a built-in container, such as an SplFixedArray.
CALF_HANDLER Value* find_native_element(const Value& object, const Value& key) {
    NativeState* state = object.as_object().native_state();
    return state != nullptr && key.is_int() ? state->plain_element(key.as_int()) : nullptr;
}

// Null unless the offset is an int inside the string.
CALF_HANDLER const String* find_character(const Core& engine, const String& text, const Value& offset) {
    if (!offset.is_int()) return nullptr;
    auto position = static_cast<uint64_t>(offset.as_int());
    if (position >= text.size()) [[unlikely]] {
        position += text.size(); // A negative one counts from the end.
        if (position >= text.size()) return nullptr;
    }
    return engine.characters[static_cast<unsigned char>(text.data()[position])];
}

template <Form F>
CALF_HANDLER bool produce_character(Registers& r, const String& character) {
    if (F.fusion != Fusion::Carry) character.retain();
    claim_result<F>(r).set_bits(character);
    return true;
}

// Gives a part of the container, and lets go of the container if the instruction owns it.
template <Form F, Shape S>
CALF_HANDLER bool produce_part(Registers& r, Input<S> container, const Value& part) {
    if (S == Shape::Slot || !container.is_owned()) return produce_copy<F>(r, part);
    const HeapCell* cell = &container.value.as_cell();
    if (cell->is_shared()) [[likely]] {
        cell->drop_shared_count();
        return produce_copy<F>(r, part);
    }
    copy_to(r.result(), part);
    return release_and_advance(r, cell);
}

// FETCH_DIM_R, and FETCH_LIST_R, whose container is a Slot and so is kept.
template <Form F>
CALF_HANDLER bool read_element(Registers& r) {
    const auto container = op1<F>(r);
    const auto key = op2<F>(r);
    if (container.get().is_array()) [[likely]] {
        const Value* element = find_element(container.get().peek_array(), key);
        if (element == nullptr) [[unlikely]] {
            return false;
        }
        key.drop_scalar();
        return produce_part<F>(r, container, element->deref());
    }
    if (container.get().is_object()) {
        const Value* element = find_native_element(container.get(), key.get());
        return element != nullptr && produce_part<F>(r, container, *element);
    }
    if (F.opcode == Opcode::FETCH_LIST_R || !container.get().is_string()) return false;
    const String* character = find_character(r.engine, container.get().as_string(), key.get());
    if (character == nullptr) return false;
    if (F.op1 == Shape::Temporary) container.drop_scalar();
    return produce_character<F>(r, *character);
}

template <Form F>
CALF_HANDLER bool read_element_quietly(Registers& r) {
    const auto container = op1<F>(r);
    const auto key = op2<F>(r);
    if (!is_plain_key(key.get()) || !container.drops_quietly()) return false;
    if (container.get().is_string() && key.get().is_int() && !container.is_owned()) {
        const String* character = find_character(r.engine, container.get().as_string(), key.get());
        return character != nullptr ? produce_character<F>(r, *character) : produce<F>(r, nullptr);
    }
    if (!container.get().is_array() && container.get().is_set()) return false;
    const Value* element =
        container.get().is_array() ? find_element(container.get().peek_array(), key) : nullptr;
    if (element == nullptr && is_outdated_array(container.get())) return false;
    key.drop_scalar();
    if (element != nullptr) return produce_part<F>(r, container, element->deref());
    container.drop();
    return produce<F>(r, nullptr);
}

// ISSET_ISEMPTY_DIM_OBJ and ARRAY_KEY_EXISTS. Drops the operands if it answers.
Answer test_element(Frame* frame, const Instruction& op);

template <Form F>
CALF_HANDLER bool has_element(Registers& r) {
    if constexpr (F.opcode == Opcode::ISSET_ISEMPTY_DIM_OBJ) {
        const auto container = op1<F>(r);
        const auto key = op2<F>(r);
        if (container.get().is_array() && is_plain_key(key.get()) && container.drops_quietly()) {
            const Value* element = find_element(container.get().peek_array(), key);
            if (element == nullptr && is_outdated_array(container.get())) return false;
            const Answer answer = quiet_presence(*r.pc, element);
            if (answer == Answer::Unknown) return false;
            key.drop_scalar();
            container.drop();
            return decide<F>(r, answer == Answer::Yes);
        }
    }
    const Answer answer = test_element(r.frame, *r.pc);
    return answer != Answer::Unknown && decide<F>(r, answer == Answer::Yes);
}

// The array in that place, made unshared. Null if it is not an array.
CALF_HANDLER Array* array_to_write(Registers& r, Value* place) {
    if (place == nullptr || !place->is_array()) return nullptr;
    if (place->peek_array().is_exclusive()) [[likely]] {
        return &place->as<Array>();
    }
    r.save();
    return &place->array_for_edit();
}

// The same for adding the element under `key`, or the next if that is null. Null becomes an array.
Array* array_to_add_to(Place place, const Value* key);

// Null if it is missing.
template <Shape S>
CALF_HANDLER Value* element_to_change(Array& array, Input<S> key) {
    const Value* element = find_element(array, key);
    return element != nullptr ? &array.to_change(*element) : nullptr;
}

// Null if the key is not plain.
template <Shape S>
CALF_HANDLER Value* element_to_write(Registers& r, Array& array, Input<S> key) {
    if (key.get().is_int() && array.is_packed()) [[likely]] {
        if (const Value* element = array.find_index(key.get().as_int())) return &array.to_change(*element);
    }
    r.save();
    if (is_name(key)) return &array.find_or_add_name(key.get().as_string());
    if (key.get().is_int()) return &array.find_or_add(key.get().as_int());
    return key.get().is_string() ? &array.find_or_add(key.get().as_string()) : nullptr;
}

// The write fetches. Only FETCH_DIM_W deals with a missing element.
template <Form F>
CALF_HANDLER bool fetch_element_place(Registers& r) {
    constexpr bool kAdds = F.opcode == Opcode::FETCH_DIM_W;
    const Place place = place1<F>(r);
    const auto key = op2<F>(r);
    if (place.value == nullptr) return false;
    Array* array = nullptr;
    if (!kAdds || (place.value->is_array() && place.value->peek_array().is_exclusive())) [[likely]] {
        array = array_to_write(r, place.value);
    } else {
        r.save();
        array = array_to_add_to(place, &key.get());
    }
    if (array == nullptr) return false;
    Value* element = kAdds ? element_to_write(r, *array, key) : element_to_change(*array, key);
    if (element == nullptr) return false;
    // The general handler guards a string against what the warning of a `++` can do.
    if (F.opcode == Opcode::FETCH_DIM_RW && !element->is_int() && element->deref().is_string()) return false;
    if (r.pc->kind3 != OperandKind::None) {
        array->note_stored(op3<F>(r).get());
    } else if (static_cast<PlaceUse>(r.pc->extended) == PlaceUse::Reference) {
        array->note_any_stored();
    } else if (F.opcode != Opcode::FETCH_DIM_UNSET) {
        array->note_identity_stored();
    }
    key.drop_scalar();
    return produce<F>(r, Value::indirect(element));
}

// Finds or adds the element of an array that an ASSIGN_DIM stores to, and drops the key. Null to decline.
Value* element_to_assign(Place container, const AnyInput* key, const Value& stored);
// `$text[$offset] = $byte`, inside a string that nothing else holds. Drops the byte if it succeeds.
bool assign_byte(Value& container, AnyInput offset, AnyInput byte);

// The element in an unshared array, if it is there, has a name, or there is room to append it.
template <Form F>
CALF_HANDLER Value* element_at_hand(const Registers& r, Value& container) {
    if (!container.is_array() || container.as_cell().is_shared()) return nullptr;
    auto& array = container.as<Array>();
    if constexpr (F.op2 == Shape::None) return array.can_append_in_place() ? &array.claim_last() : nullptr;
    if (!array.is_exclusive()) return nullptr;
    const auto key = op2<F>(r);
    const Value* element = nullptr;
    if (key.value.is_int()) {
        element = array.find_index(key.value.as_int());
    } else if (is_name(key)) {
        r.save();
        element = &array.find_or_add_name(key.get().as_string());
    }
    return element != nullptr && !element->is_reference() ? const_cast<Value*>(element) : nullptr;
}

template <Form F>
CALF_HANDLER bool assign_element(Registers& r) {
    const auto value = op3<F>(r);
    const Place place = place1<F>(r);
    Value* container = place.value;
    if (container == nullptr || !is_transferable(value)) return false;
    // A reference can make the value the array itself, which the general handler copies first.
    if (F.op3 == Shape::Unowned && value.value.is_reference() &&
        (value.get().is_array() || &value.get() == container))
        return false;

    if (Value* element = element_at_hand<F>(r, *container)) [[likely]] {
        if constexpr (F.op2 != Shape::None) op2<F>(r).drop_scalar();
        container->as<Array>().note_stored(value.get());
        if constexpr (F.op2 == Shape::None) element->set_type(Type::Null);
        return overwrite_and_advance<F>(r, *element, value);
    }
    if (F.op2 != Shape::None && container->is_object()) {
        Value* element = find_native_element(*container, op2<F>(r).get());
        return element != nullptr && overwrite_and_advance<F>(r, *element, value);
    }
    r.save();
    const AnyInput key = op2<F>(r).any();
    if (F.op2 != Shape::None && container->is_string())
        return !has_result<F>(r) && assign_byte(*container, key, value.any()) && r.advance();
    Value* element = element_to_assign(place, F.op2 == Shape::None ? nullptr : &key, value.get());
    return element != nullptr && overwrite_and_advance<F>(r, *element, value);
}

template <Form F>
CALF_HANDLER bool update_element(Registers& r) {
    Array* array = array_to_write(r, place1<F>(r).value);
    Value* element = array != nullptr ? element_to_change(*array, op2<F>(r)) : nullptr;
    if (element == nullptr || !update_in_place<F>(r, behind_reference(*element), op3<F>(r))) return false;
    op2<F>(r).drop_scalar();
    return give_changed_and_advance<F>(r, element->deref());
}

template <Form F>
CALF_HANDLER bool unset_element(Registers& r) {
    const auto key = op2<F>(r);
    Array* array = is_plain_key(key.get()) ? array_to_write(r, place1<F>(r).value) : nullptr;
    if (array == nullptr) return false;
    const Value* element = find_element(*array, key);
    key.drop_scalar();
    if (element == nullptr) return r.advance();
    // It dies last, since its destructor may look at the array.
    const HeapCell* dying = dies_quietly(*element) ? nullptr : &element->as_cell();
    if (dying != nullptr) dying->retain();
    r.save();
    array->erase_at(array->position_of(*element));
    return dying != nullptr ? release_and_advance(r, dying) : r.advance();
}

// For an element that has no place at hand.
bool start_array_slowly(Frame* frame, const Instruction& op);
bool add_element_slowly(Frame* frame, const Instruction& op);

CALF_HANDLER ArrayRef make_literal(const Instruction& op) {
    return op.has(kHasNames) ? Array::make_hash(op.extended) : Array::make(op.extended);
}

// Adds op1 under a constant name, or at the end of a list, if that is plain.
template <Form F>
CALF_HANDLER bool add_at_hand(const Registers& r, Array& array) {
    const auto key = op2<F>(r);
    Value* element = nullptr;
    if (F.op2 == Shape::None && array.can_append_in_place()) element = &array.claim_last();
    if (F.op2 == Shape::Const && is_name(key))
        element = array.claim_name(key.value.as_string(), hash_of(key));
    if (element == nullptr) return false;
    array.note_stored(op1<F>(r).get());
    transfer(*element, op1<F>(r));
    return true;
}

template <Form F>
CALF_HANDLER bool start_array(Registers& r) {
    if (F.op1 != Shape::None && (r.pc->has(kByReference) || !is_transferable(op1<F>(r)))) return false;
    r.save();
    if constexpr (F.op2 == Shape::Slot) return start_array_slowly(r.frame, *r.pc) && r.advance();
    Array& array = *make_literal(*r.pc).leak();
    if (F.op1 != Shape::None && !add_at_hand<F>(r, array)) [[unlikely]] {
        array.release();
        return start_array_slowly(r.frame, *r.pc) && r.advance();
    }
    r.result().set_bits(array);
    return r.advance();
}

template <Form F>
CALF_HANDLER bool add_array_element(Registers& r) {
    if (!is_transferable(op1<F>(r))) return false;
    auto& array = r.slot(r.pc->op3).as<Array>();
    // It may still be the array that was unpacked first.
    if (array.is_exclusive() && add_at_hand<F>(r, array)) [[likely]] {
        return r.advance();
    }
    r.save();
    return add_element_slowly(r.frame, *r.pc) && r.advance();
}

} // namespace calf::fast
