#include "runtime/classes/properties.h"

#include "runtime/classes/type_checks.h"
#include "runtime/operations/conversions.h"
#include "vm/general/handlers.h"
#include "vm/site_caches.h"

namespace calf::general {
namespace {

// Also teaches the site where the property is, so that next time the fast handler finds it.
const String& property_name(Step& step, const Object& object) {
    const String& name = step.read_string(2);
    if (step.kind(2) != OperandKind::Const || step.op.cache.cls == &object.cls()) return name;
    if (const Property* property = find_accessible_property(object.cls(), name, step.scope())) {
        remember(step.op, property_site(object.cls(), *property, step.scope()));
    }
    return name;
}

// `verb` completes "Attempt to ... property".
Object& object_to_write(Step& step, std::string_view verb) {
    const bool warns = step.op.opcode == Opcode::ASSIGN_OBJ_OP || step.op.opcode == Opcode::INCDEC_OBJ ||
                       step.op.opcode == Opcode::FETCH_OBJ_RW || step.kind(1) == OperandKind::This;
    const Value& holder = warns ? step.read(1) : step.read_quietly(1);
    if (holder.is_object()) return holder.as_object();
    throw_error("Attempt to {} property \"{}\" on {}", verb, step.read_string(2), type_name(holder));
}

// Applies a typed slot's rules to what the next opcode will do with it.
Value typed_place(PropertyPlace place, PlaceUse use) {
    Value& slot = *place.value;
    if (place.typed == nullptr || slot.is_reference()) return Value::indirect(&slot);
    const Property& property = *place.typed;
    if (use == PlaceUse::Element && slot.type() <= Type::False) check_array_autovivification(property);
    if (use == PlaceUse::Reference) {
        if (slot.is_undef() && !property.type.allows_null()) {
            throw_error("Cannot access uninitialized non-nullable property {}::${} by reference",
                        property.owner->display_name(), *property.name);
        }
        slot.make_reference().add_type_source(property);
    }
    return Value::indirect(&slot);
}

void bind_place(Step& step, PropertyPlace place, const Ref<Reference>& source) {
    if (place.typed != nullptr) {
        check_property_binding(*place.typed, *source, step.is_strict());
        if (place.value->is_reference()) place.value->as_reference().remove_type_source(*place.typed);
        source->add_type_source(*place.typed);
    }
    step.set_result(step.op.has(kByReference) ? Value(*source) : source->value);
    *place.value = source;
}

Update update_of(Step& step) {
    return {static_cast<Opcode>(step.op.extended), step.has(3) ? &step.read(3) : nullptr};
}

void require_initialized(const Property& property) {
    if (!property.static_value.is_undef()) return;
    throw_error("Typed static property {}::${} must not be accessed before initialization",
                property.owner->display_name(), *property.name);
}

void assign_static(Step& step, const Property& property) {
    Value& value = step.read(3);
    if (property.is_typed()) check_property_type(property, value, step.is_strict());
    step.set_result(assign_to(property.static_value, std::move(value), step.is_strict()));
}

const Property* find_static(Step& step, bool quiet) {
    const Class& cls = step.class_operand(1);
    const Property* property = find_static_property(cls, step.read_string(2), step.scope(), quiet);
    const bool is_fixed = step.kind(1) != OperandKind::Variable && step.kind(1) != OperandKind::Temporary &&
                          step.kind(1) != OperandKind::This;
    if (property != nullptr && is_fixed && cls.kind != ClassKind::Trait)
        remember(step.op, site(cls, property));
    return property;
}

} // namespace

void read_property(Step& step) {
    const bool quiet = step.op.opcode == Opcode::FETCH_OBJ_IS;
    const Value& holder = quiet && step.kind(1) != OperandKind::This ? step.read_quietly(1) : step.read(1);
    if (holder.is_object()) {
        Object& object = holder.as_object();
        step.set_result(calf::read_property(object, property_name(step, object), step.scope(), quiet));
    } else if (quiet) {
        step.read(2);
    } else {
        warning("Attempt to read property \"{}\" on {}", step.read_string(2), type_name(holder));
    }
}

void fetch_property_place(Step& step) {
    const Opcode opcode = step.op.opcode;
    if (opcode == Opcode::FETCH_OBJ_UNSET && !step.read(1).is_object()) return;
    const WriteMode mode = opcode == Opcode::FETCH_OBJ_W    ? WriteMode::Write
                           : opcode == Opcode::FETCH_OBJ_RW ? WriteMode::ReadWrite
                                                            : WriteMode::Unset;
    Object& object = object_to_write(step, "modify");
    const String& name = property_name(step, object);
    const PropertyPlace place = property_place(object, name, step.scope(), mode);
    if (place.value == nullptr) {
        step.set_result(read_property_for_write(object, name, step.scope(), mode));
    } else {
        step.set_result(
            typed_place(place, mode == WriteMode::Unset ? PlaceUse::Assign : PlaceUse(step.op.extended)));
    }
}

void assign_property(Step& step) {
    Value& value = step.read(3);
    Object& object = object_to_write(step, "assign");
    const String& name = property_name(step, object);
    step.set_result(write_property(object, name, std::move(value), step.scope(), step.is_strict()));
}

void update_property(Step& step) {
    Object& object =
        object_to_write(step, step.op.opcode == Opcode::INCDEC_OBJ ? "increment/decrement" : "assign");
    const Update update = update_of(step);
    const String& name = property_name(step, object);
    const PropertyPlace place = property_place(object, name, step.scope(), WriteMode::ReadWrite);
    if (place.value != nullptr) {
        // While the operands are converted, a handler that adds a property must not move this one.
        const ArrayRef pinned = object.dynamic_properties;
        step.set_result(update_place(step, *place.value, place.typed, update));
        return;
    }
    Value value = calf::read_property(object, name, step.scope());
    step.set_result(update_value(value, update));
    write_property(object, name, std::move(value), step.scope(), step.is_strict());
}

void bind_property(Step& step) {
    const Ref<Reference> source = reference_source(step, 3);
    Object& object = object_to_write(step, "modify");
    if (!source) {
        assign_property(step);
        return;
    }
    const String& name = step.read_string(2);
    const PropertyPlace place = property_place(object, name, step.scope(), WriteMode::Write);
    if (place.value == nullptr) {
        read_property_for_write(object, name, step.scope(), WriteMode::Write);
        throw_error("Cannot assign by reference to overloaded object");
    }
    bind_place(step, place, source);
}

void unset_property(Step& step) {
    const Value& holder = step.read(1);
    if (holder.is_object()) calf::unset_property(holder.as_object(), step.read_string(2), step.scope());
}

void isset_property(Step& step) {
    const Value& holder = step.kind(1) == OperandKind::This ? step.read(1) : step.read_quietly(1);
    const bool asks_empty = step.op.has(kEmpty);
    const PropertyTest test = asks_empty ? PropertyTest::NonEmpty : PropertyTest::IsSet;
    step.read(2);
    const bool is_present =
        holder.is_object() &&
        has_property(holder.as_object(), property_name(step, holder.as_object()), step.scope(), test);
    step.set_result(is_present != asks_empty);
}

void static_property(Step& step) {
    using enum Opcode;
    const Opcode opcode = step.op.opcode;
    if (opcode == UNSET_STATIC_PROP) {
        step.class_operand(1);
        throw_error("Attempt to unset static property");
    }
    if (opcode == FETCH_STATIC_PROP_IS || opcode == ISSET_ISEMPTY_STATIC_PROP) {
        const Property* property = find_static(step, true);
        const Value* value =
            property != nullptr && !property->static_value.is_undef() ? &property->static_value : nullptr;
        if (opcode == ISSET_ISEMPTY_STATIC_PROP) {
            step.set_result(test_presence(step.op, value));
        } else if (value != nullptr) {
            step.set_result(value->deref());
        }
        return;
    }

    const Ref<Reference> source = opcode == ASSIGN_STATIC_PROP_REF ? reference_source(step, 3) : nullptr;
    const Property& property = *find_static(step, false);
    const PropertyPlace place{&property.static_value, property.is_typed() ? &property : nullptr};
    if (source) {
        bind_place(step, place, source);
    } else if (opcode == ASSIGN_STATIC_PROP || opcode == ASSIGN_STATIC_PROP_REF) {
        assign_static(step, property);
    } else if (opcode == FETCH_STATIC_PROP_W || opcode == FETCH_STATIC_PROP_UNSET) {
        step.set_result(typed_place(
            place, opcode == FETCH_STATIC_PROP_W ? PlaceUse(step.op.extended) : PlaceUse::Assign));
    } else {
        require_initialized(property);
        if (opcode == FETCH_STATIC_PROP_R) {
            step.set_result(property.static_value.deref());
        } else if (opcode == FETCH_STATIC_PROP_RW) {
            step.set_result(typed_place(place, PlaceUse(step.op.extended)));
        } else {
            step.set_result(update_place(step, property.static_value, place.typed, update_of(step)));
        }
    }
}

} // namespace calf::general
