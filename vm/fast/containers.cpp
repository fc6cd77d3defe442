// The cases of elements and properties that are too big, or too rare, to repeat in each handler.

#include "runtime/classes/property_lookup.h"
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
        const Value* element = find_element(container.get().peek_array(), key);
        if (element == nullptr && is_outdated_array(container.get())) return Answer::Unknown;
        answer = asks_for_key ? Answer{element != nullptr} : quiet_presence(op, element);
        if (answer == Answer::Unknown) return answer;
    } else if (asks_for_key || op.has(kEmpty)) {
        return Answer::Unknown;
    } else if (container.get().is_string() && key.get().is_int()) {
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

Array* array_to_add_to(Place place, const Value* key) {
    constexpr size_t kFirstCapacity = 4;
    if (key != nullptr && !is_plain_key(*key)) return nullptr;
    Value& container = *place.value;
    const bool is_blank = container.is_array()
                              ? container.holds(*core().empty_array) && !container.peek_array().has_cursors()
                              : !container.is_set() && place.accepted != 0;
    if (is_blank)
        container =
            key != nullptr && is_name(*key) ? Array::make_hash(kFirstCapacity) : Array::make(kFirstCapacity);
    return container.is_array() ? &container.array_for_edit() : nullptr;
}

Value* element_to_assign(Place container, const AnyInput* key, const Value& stored) {
    const Value* offset = key != nullptr ? &key->get() : nullptr;
    Array* array = array_to_add_to(container, offset);
    if (array == nullptr || (offset == nullptr && !array->can_append())) return nullptr;
    Value* element =
        place_for(offset != nullptr ? array->find_or_add(plain_key(*offset)) : array->append_slot(), stored);
    if (element == nullptr) return nullptr;
    if (key != nullptr) key->drop_scalar();
    array->note_stored(stored);
    return element;
}

bool start_array_slowly(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    if (!can_add_element(r)) return false;
    ArrayRef array = make_literal(op);
    const auto value = op1<kAnyShapes>(r);
    const auto key = op2<kAnyShapes>(r);
    array->note_stored(value.get());
    transfer(op.kind2 != OperandKind::None ? array->find_or_add(plain_key(key.get())) : array->append_slot(),
             value);
    key.drop_scalar();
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

Value* find_dynamic_property(const Object& object, const Value& name, bool writes) {
    Array* properties = object.dynamic_properties.get();
    if (properties == nullptr || !name.is_string() || !is_undeclared(object, name.as_string()))
        return nullptr;
    const Value* found = properties->find_name(name.as_string());
    if (!writes || found == nullptr) return const_cast<Value*>(found);
    return properties->is_exclusive() ? &properties->lvalue_at(properties->position_of(*found)) : nullptr;
}

Value* add_dynamic_property(Object& object, const Value& name) {
    const Class& cls = object.cls();
    if (!cls.allows_dynamic_properties || cls.magic.set != nullptr || !name.is_string()) return nullptr;
    if (!is_undeclared(object, name.as_string())) return nullptr;
    if (!object.dynamic_properties) object.dynamic_properties = Array::make_hash();
    Array& properties = *object.dynamic_properties.get();
    return properties.is_exclusive() ? &properties.lvalue(ArrayKey::verbatim(name.as_string())) : nullptr;
}

bool is_plainly_missing(const Value& holder, const Value& name, const Value* slot) {
    if (!name.is_string() || !holder.is_object()) return name.is_string() && holder.is_null();
    const Object& object = holder.as_object();
    const Class& cls = object.cls();
    if (slot != nullptr) return slot->aux == Object::kUninitialized && cls.native == nullptr;
    const Array* properties = object.dynamic_properties.get();
    return cls.magic.isset == nullptr && cls.magic.get == nullptr &&
           is_undeclared(object, name.as_string()) &&
           (properties == nullptr ||
            (!properties->is_outdated() && !properties->find_name(name.as_string())));
}

} // namespace calf::fast
