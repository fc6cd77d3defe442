// The cases of elements and properties that are too big, or too rare, to repeat in each handler.

#include "runtime/classes/incomplete_class.h"
#include "vm/fast/properties.h"

namespace calf::fast {
namespace {

ArrayKey plain_key(const Value& key) {
    return key.is_int() ? ArrayKey(key.as_int()) : ArrayKey(key.as_string());
}

bool can_add_element(const Registers& r) {
    if (r.pc->has(kByReference) || op1<kAnyShapes>(r).value.is_undef()) return false;
    return r.pc->kind2 == OperandKind::None || is_plain_key(op2<kAnyShapes>(r).get());
}

} // namespace

Answer test_element(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const bool asks_for_key = op.opcode == Opcode::ARRAY_KEY_EXISTS;
    const auto container = asks_for_key ? op2<kAnyShapes>(r) : op1<kAnyShapes>(r);
    const auto key = asks_for_key ? op1<kAnyShapes>(r) : op2<kAnyShapes>(r);
    if (!is_plain_key(key.get()) || !container.drops_quietly()) return Answer::Unknown;

    Answer answer = Answer::No;
    if (container.get().is_array()) {
        const Value* element = find_element(container.get().peek_array(), key.get());
        if (element == nullptr && is_outdated_array(container.get())) return Answer::Unknown;
        answer = asks_for_key ? Answer{element != nullptr} : quiet_presence(op, element);
        if (answer == Answer::Unknown) return answer;
    } else if (asks_for_key || op.has(kEmpty)) {
        return Answer::Unknown;
    } else if (container.get().is_string() && key.get().is_int() && key.get().as_int() >= 0) {
        answer = Answer{find_character(r.engine, container.get().as_string(), key.get()) != nullptr};
    } else if (container.get().is_set()) {
        return Answer::Unknown;
    }
    key.drop();
    container.drop();
    return answer;
}

const Value* find_by_digits(const Array& array, const String& key) {
    return array.find(key);
}

Value* element_to_assign(Value& container, const AnyInput* key, const Value& stored) {
    if (key != nullptr && container.is_object()) return find_native_element(container, key->get());
    if (!container.is_array() || (key != nullptr && !is_plain_key(key->get()))) return nullptr;
    Array& array = container.array_for_edit();
    if (key == nullptr && !array.can_append()) return nullptr;
    Value& element = key != nullptr ? array.find_or_add(plain_key(key->get())) : array.append_slot();
    if (element.is_reference()) return nullptr;
    if (key != nullptr) key->drop_scalar();
    array.note_stored(stored);
    return &element;
}

bool start_array(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    if (op.kind1 == OperandKind::None) {
        r.result().initialize(op.has(kHasNames) ? Array::make_hash(op.extended) : Array::make(op.extended));
        return true;
    }
    if (!can_add_element(r)) return false;
    ArrayRef array =
        op.has(kHasNames) ? Array::make_hash(op.extended) : Array::make(std::max(op.extended, 1U));
    const auto value = op1<kAnyShapes>(r);
    array->note_stored(value.get());
    if (op.kind2 != OperandKind::None) {
        const auto key = op2<kAnyShapes>(r);
        Value* element = is_name(key.value) ? array->claim_name(key.value.as_string()) : nullptr;
        transfer(element != nullptr ? *element : array->find_or_add(plain_key(key.get())), value);
        key.drop_scalar();
    } else {
        transfer(array->is_packed() ? array->claim_last() : array->append_slot(), value);
    }
    r.result().initialize(std::move(array));
    return true;
}

bool add_element_slowly(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    if (!can_add_element(r)) return false;
    Array& array = r.slot(op.op3).array_for_edit();
    const bool has_key = op.kind2 != OperandKind::None;
    if (!has_key && !array.can_append()) return false;
    Value& element = has_key ? array.find_or_add(plain_key(op2<kAnyShapes>(r).get())) : array.append_slot();
    if (element.is_counted()) return false;
    array.note_stored(op1<kAnyShapes>(r).get());
    transfer(element, op1<kAnyShapes>(r));
    if (has_key) op2<kAnyShapes>(r).drop();
    return true;
}

Value* find_dynamic_property(const Object& object, const Value& name) {
    const Class& cls = object.cls();
    const bool has_only_these = cls.properties.is_empty() && cls.native == nullptr && !is_incomplete(cls);
    if (!has_only_these || !object.dynamic_properties || !name.is_string()) return nullptr;
    // A name that starts with a NUL is an error to ask for.
    if (name.as_string().data()[0] == '\0') return nullptr;
    return const_cast<Value*>(object.dynamic_properties.get()->find_name(name.as_string()));
}

bool accepts_object(const Object& holder, const Value& slot, const Value& value) {
    const Property& property = *holder.cls().slot_properties[&slot - holder.slots()];
    return is_known_instance(value, property.type);
}

} // namespace calf::fast
