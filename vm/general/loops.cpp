// foreach, but for the loop by value over an array, whose state is the array itself.

#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"
#include "vm/general/handlers.h"
#include "vm/generators/generator.h"
#include "vm/loop.h"

namespace calf::general {
namespace {

void warn_not_iterable(const Value& subject) {
    warning("foreach() argument must be of type array|object, {} given", value_name(subject));
}

class IteratorLoop final : public Loop {
public:
    IteratorLoop(Ref<ObjectIterator> iterator, bool by_reference)
        : iterator_(std::move(iterator)), by_reference_(by_reference) {
        generator = Generator::behind(*iterator_);
    }

    bool fetch(Value& value, Value* key) override {
        if (std::exchange(has_started, true)) {
            iterator_->next();
            if (!iterator_->valid()) return false;
        }
        value = iterator_->current();
        if (by_reference_) {
            value.make_reference();
        } else if (value.is_reference()) {
            value = value.deref();
        }
        if (key != nullptr) *key = iterator_->key().deref();
        return true;
    }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(iterator_); }

private:
    Ref<ObjectIterator> iterator_;
    bool by_reference_;
};

// Over what a variable holds as the loop runs, or over an object's properties as they then are.
class LiveLoop final : public Loop {
public:
    LiveLoop(Value subject, const Class* scope, bool by_reference)
        : subject_{std::move(subject)}, scope_(scope), by_reference_(by_reference) {
        live = &subject_;
        if (subject_.value.deref().is_array())
            subject_.cursor.seek(subject_.value.deref().array_for_write(), 0);
    }

    bool fetch(Value& value, Value* key) override {
        Value& subject = subject_.value.deref();
        if (subject.is_array()) {
            // The loop goes on in its own array even if its body has shared that.
            const Array& array = subject.as_array();
            return fetch_element(
                subject_.cursor.is_in(array) ? const_cast<Array&>(array) : subject.array_for_write(), true,
                value, key);
        }
        if (!subject.is_object()) {
            warn_not_iterable(subject);
            return false;
        }
        const ObjectRef object = subject.as_object().initialized();
        if (std::exchange(object_id_, object->id()) != object->id()) next_declared_ = 0;
        return fetch_declared(*object, value, key) || fetch_dynamic(*object, value, key);
    }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(subject_.value); }

private:
    bool fetch_element(Array& array, bool by_reference, Value& value, Value* key) {
        const uint32_t position = subject_.cursor.position_in(array);
        if (position >= array.end_position()) return false;
        subject_.cursor.seek(array, position + 1);
        value = by_reference ? Value(array.lvalue_at(position).make_reference())
                             : array.value_at(position).deref();
        if (key != nullptr) *key = array.key_at(position).to_value();
        return true;
    }

    bool fetch_declared(Object& object, Value& value, Value* key) {
        const Class& cls = object.cls();
        const std::span<const Property* const> listed = cls.listed_properties();
        while (next_declared_ < listed.size()) {
            const Property& property = *listed[next_declared_++];
            const Function* getter = property.hooks[kGetHook];
            if (getter == nullptr && (property.is_virtual || object.slots()[property.slot].is_undef()))
                continue;
            if (!is_reached_by_name(cls, property, scope_)) continue;
            if (property.is_hooked()) {
                value = read_hooked(object, property);
            } else {
                Value& slot = object.slots()[property.slot];
                value = by_reference_ ? bind(property, slot) : slot.deref();
            }
            if (key != nullptr) *key = property.name;
            return true;
        }
        return false;
    }

    bool fetch_dynamic(Object& object, Value& value, Value* key) {
        if (!object.dynamic_properties) return false;
        Array& properties = Array::separate(object.dynamic_properties);
        uint32_t position = subject_.cursor.position_in(properties);
        while (position < properties.end_position() && is_shadowed(object, properties.key_at(position))) {
            position = properties.skip_holes(position + 1);
        }
        subject_.cursor.seek(properties, position);
        if (!fetch_element(properties, by_reference_, value, key)) return false;
        if (key != nullptr && key->is_string()) *key = unmangle(key->as_string()).name;
        return true;
    }

    // Whether the running code reaches a private property of an ancestor by this name.
    bool is_shadowed(const Object& object, ArrayKey name) const {
        return name.is_string() &&
               find_accessible_property(object.cls(), name.as_string(), scope_) != nullptr;
    }

    Value read_hooked(Object& object, const Property& property) const {
        if (!by_reference_) return calf::read_property(object, *property.name, scope_);
        const Function* getter = property.hooks[kGetHook];
        if (getter == nullptr || !getter->declaration.returns_reference)
            throw_error("Cannot create reference to property {}::${}", object.cls().display_name(),
                        *property.name);
        Value value = read_property_for_write(object, *property.name, scope_, WriteMode::Write);
        return value.make_reference();
    }

    static Value bind(const Property& property, Value& slot) {
        if (slot.is_reference()) return slot;
        if (property.modifiers.is_readonly) {
            throw_error("Cannot acquire reference to readonly property {}::${}",
                        property.owner->display_name(), *property.name);
        }
        Reference& reference = slot.make_reference();
        if (property.is_typed()) reference.add_type_source(property);
        return reference;
    }

    LiveSubject subject_;
    const Class* scope_;
    bool by_reference_;
    uint32_t object_id_ = 0; // A loop by reference starts over when its variable gets another object.
    uint32_t next_declared_ = 0;
};

// They have no place to walk through, so a loop gets a copy of them.
bool has_kept_properties(const Object& object) {
    if (object.native_state() == nullptr) return false;
    const ArrayRef kept = Array::make_hash();
    object.native_state()->list_kept_properties(*kept);
    return !kept->is_empty();
}

} // namespace

void reset_loop(Step& step) {
    const bool by_reference = step.op.opcode == Opcode::FE_RESET_RW;
    const bool is_place = by_reference && !step.place(1).is_undef();
    const Value& subject = is_place ? step.place(1).deref() : step.read(1);
    if (subject.is_object() && subject.as_object().cls().is_traversable) {
        const ObjectRef held = subject.as_object();
        Ref<ObjectIterator> iterator = iterate(*held, by_reference);
        iterator->rewind();
        if (iterator->valid()) {
            step.set_result(make_cell<IteratorLoop>(std::move(iterator), by_reference));
        } else {
            step.jump();
        }
    } else if (subject.is_object() && has_kept_properties(subject.as_object())) {
        step.set_result(make_cell<LiveLoop>(accessible_properties(subject.as_object(), step.scope()),
                                            step.scope(), by_reference));
    } else if (subject.is_array() || subject.is_object()) {
        step.set_result(make_cell<LiveLoop>(is_place ? Value(step.place(1).make_reference()) : subject,
                                            step.scope(), by_reference));
    } else {
        warn_not_iterable(subject);
        step.jump();
    }
}

const Instruction* fetch_loop(Frame& frame, const Instruction& op) {
    const bool has_key = op.kind2 != OperandKind::None;
    Value value;
    Value key;
    const bool has_fetched = slot_at(&frame, op.op1).as<Loop>().fetch(value, has_key ? &key : nullptr);
    if (is_unwinding()) return &kUnwind;
    if (!has_fetched) {
        check_interrupt();
        return op.jump_target();
    }
    slot_at(&frame, op.result).initialize(std::move(value));
    if (has_key) slot_at(&frame, op.op2).initialize(std::move(key));
    return &op + 1;
}

} // namespace calf::general
