#pragma once

#include "runtime/classes/native_state.h"
#include "vm/fast/arithmetic.h"
#include "vm/fast/comparisons.h"
#include "vm/fast/registers.h"

// Array elements and string offsets, under int and string keys.
namespace calf::fast {

CALF_HANDLER bool is_plain_key(const Value& key) {
    return key.is_int() || key.is_string();
}

CALF_HANDLER const Value* find_element(const Array& array, const Value& key) {
    if (key.is_int()) [[likely]] {
        return array.find_index(key.as_int());
    }
    return key.is_string() ? array.find(key.as_string()) : nullptr;
}

// In a built-in container, such as an SplFixedArray.
CALF_HANDLER Value* find_native_element(const Value& object, const Value& key) {
    NativeState* state = object.as_object().native_state();
    return state != nullptr && key.is_int() ? state->plain_element(key.as_int()) : nullptr;
}

// Null unless the offset is an int inside the string.
CALF_HANDLER const String* find_character(const String& text, const Value& offset) {
    if (!offset.is_int() || static_cast<uint64_t>(offset.as_int()) >= text.size()) return nullptr;
    return core().characters[static_cast<unsigned char>(text.data()[offset.as_int()])];
}

// Gives a part of the container, and lets go of the container if the instruction owns it.
template <Variant V, Shape S>
CALF_HANDLER bool produce_part(Registers& r, Input<S> container, const Value& part) {
    const bool is_owned = S == Shape::Any ? container.is_owned() : S == Shape::Temporary;
    if (!is_owned) {
        copy_to(claim_result<V>(r), part);
        return true;
    }
    const HeapCell* cell = &container.value.as_cell();
    if (cell->is_shared()) [[likely]] {
        --cell->refcount;
        copy_to(claim_result<V>(r), part);
        return true;
    }
    copy_to(r.result(), part);
    return release_and_advance(r, cell);
}

// FETCH_DIM_R, and FETCH_LIST_R, whose container is a Slot and so is kept.
template <Variant V>
CALF_HANDLER bool read_element(Registers& r) {
    const auto container = op1<V>(r);
    const auto key = op2<V>(r);
    if (container.get().is_array()) [[likely]] {
        const Value* element = find_element(container.get().as_array(), key.get());
        if (element == nullptr) return false;
        key.drop();
        return produce_part<V>(r, container, element->deref());
    }
    if (container.get().is_object()) {
        const Value* element = find_native_element(container.get(), key.get());
        return element != nullptr && produce_part<V>(r, container, *element);
    }
    if (V.opcode == Opcode::FETCH_LIST_R || !container.get().is_string()) return false;
    const String* character = find_character(container.get().as_string(), key.get());
    if (character == nullptr) return false;
    if (V.op1 == Shape::Temporary) container.drop();
    claim_result<V>(r).initialize(*character);
    return true;
}

template <Variant V>
CALF_HANDLER bool read_element_quietly(Registers& r) {
    const auto container = op1<V>(r);
    const auto key = op2<V>(r);
    if (!is_plain_key(key.get()) || !container.drops_quietly()) return false;
    if (!container.get().is_array() && container.get().is_set()) return false;
    const Value* element =
        container.get().is_array() ? find_element(container.get().as_array(), key.get()) : nullptr;
    key.drop();
    if (element != nullptr) return produce_part<V>(r, container, element->deref());
    container.drop();
    return produce<V>(r, nullptr);
}

// ISSET_ISEMPTY_DIM_OBJ and ARRAY_KEY_EXISTS. Drops the operands if it answers.
Answer test_element(Frame* frame, const Instruction& op);

template <Variant V>
CALF_HANDLER bool has_element(Registers& r) {
    if constexpr (V.opcode == Opcode::ISSET_ISEMPTY_DIM_OBJ) {
        const auto container = op1<V>(r);
        const auto key = op2<V>(r);
        if (container.get().is_array() && is_plain_key(key.get()) && container.drops_quietly()) {
            const bool answer = test_presence(*r.pc, find_element(container.get().as_array(), key.get()));
            key.drop();
            container.drop();
            return decide<V>(r, answer);
        }
    }
    const Answer answer = test_element(r.frame, *r.pc);
    return answer != Answer::Unknown && decide<V>(r, answer == Answer::Yes);
}

// The array that op1 writes to, made unshared. Null if it is not an array.
template <Variant V>
CALF_HANDLER Array* array_to_write(Registers& r) {
    Value* place = place1<V>(r);
    if (place == nullptr || !place->is_array()) return nullptr;
    if (place->as_cell().is_shared()) r.save();
    return &place->array_for_write();
}

// Null if the key is not plain.
CALF_HANDLER Value* element_to_write(Registers& r, Array& array, const Value& key) {
    if (key.is_int()) [[likely]] {
        if (array.is_packed()) {
            if (const Value* element = array.find_index(key.as_int())) return const_cast<Value*>(element);
        }
        r.save();
        return &array.find_or_add(key.as_int());
    }
    r.save();
    return key.is_string() ? &array.find_or_add(key.as_string()) : nullptr;
}

// FETCH_DIM_W, and FETCH_DIM_RW, which warns of a missing element and so leaves that to the general handler.
template <Variant V>
CALF_HANDLER bool fetch_element_place(Registers& r) {
    Array* array = array_to_write<V>(r);
    if (array == nullptr) return false;
    const auto key = op2<V>(r);
    Value* element = V.opcode == Opcode::FETCH_DIM_W ? element_to_write(r, *array, key.get())
                                                     : const_cast<Value*>(find_element(*array, key.get()));
    if (element == nullptr) return false;
    if (r.pc->kind3 == OperandKind::None) {
        array->note_any_stored();
    } else {
        array->note_stored(op3<V>(r).get());
    }
    key.drop();
    r.result().initialize(Value::indirect(element));
    return r.advance();
}

template <Variant V>
CALF_HANDLER bool assign_native_element(Registers& r) {
    const Value* place = place1<V>(r);
    Value* element =
        place != nullptr && place->is_object() ? find_native_element(*place, op2<V>(r).get()) : nullptr;
    return element != nullptr && overwrite_and_advance(r, *element, op3<V>(r));
}

template <Variant V>
CALF_HANDLER bool assign_element(Registers& r) {
    const auto value = op3<V>(r);
    if (!is_transferable(value)) return false;
    Array* array = array_to_write<V>(r);
    if (array == nullptr) return V.op2 != Shape::None && assign_native_element<V>(r);
    // A reference can make the value the array itself, which the general handler copies first.
    if (V.op3 == Shape::Slot && value.value.is_reference() && value.get().is_array()) return false;

    Value* element = nullptr;
    if constexpr (V.op2 == Shape::None) {
        if (array->can_append_in_place()) [[likely]] {
            element = &array->claim_last();
            element->set_type(Type::Null);
        } else {
            if (!array->can_append()) return false;
            r.save();
            element = &array->append_slot();
        }
    } else {
        element = element_to_write(r, *array, op2<V>(r).get());
        if (element == nullptr || element->is_reference()) return false;
        op2<V>(r).drop();
    }
    array->note_stored(value.get());
    return overwrite_and_advance(r, *element, value);
}

template <Variant V>
CALF_HANDLER bool update_element(Registers& r) {
    Array* array = array_to_write<V>(r);
    const Value* element = array != nullptr ? find_element(*array, op2<V>(r).get()) : nullptr;
    if (element == nullptr || !update_in_place(r, const_cast<Value&>(*element), op3<V>(r))) return false;
    op2<V>(r).drop();
    return r.advance();
}

// INIT_ARRAY, and ADD_ARRAY_ELEMENT with a key.
bool start_array(Frame* frame, const Instruction& op);
bool add_keyed_element(Frame* frame, const Instruction& op);

template <Variant V>
CALF_HANDLER bool add_array_element(Registers& r) {
    // It may still be the array that was unpacked first.
    if (r.slot(r.pc->op3).as_cell().is_shared()) return false;
    if constexpr (V.op2 != Shape::None) {
        r.save();
        return add_keyed_element(r.frame, *r.pc) && r.advance();
    }
    auto& array = const_cast<Array&>(r.slot(r.pc->op3).as_array());
    if (!is_transferable(op1<V>(r)) || !array.can_append_in_place()) return false;
    array.note_stored(op1<V>(r).get());
    transfer(array.claim_last(), op1<V>(r));
    return r.advance();
}

} // namespace calf::fast
