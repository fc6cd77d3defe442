#include <functional>
#include <optional>

#include "runtime/classes/hooks.h"
#include "runtime/classes/magic_accessors.h"
#include "runtime/classes/properties.h"
#include "runtime/classes/type_checks.h"
#include "runtime/model/native_state.h"
#include "runtime/operations/conversions.h"
#include "vm/frames.h"
#include "vm/general/handlers.h"
#include "vm/site_caches.h"
#include "vm/truth.h"

namespace calf::general {
namespace {

// Also teaches the site where the property is, so that next time the fast handler finds it.
const String& property_name(Step& step, const Object& object) {
    const String& name = step.read_string(2);
    const bool is_constant = step.kind(2) == OperandKind::Const;
    if (is_constant && step.op.cache.cls == &object.cls()) return name;
    const Property* property = find_accessible_property(object.cls(), name, step.scope());
    if (property == nullptr || property->is_hooked()) return name;
    if (is_constant) {
        remember(step.op, property_site(object.cls(), *property, step.scope()));
    } else {
        remember(step.op, name, property_site(object.cls(), *property, step.scope()));
    }
    return name;
}

// The magic method, if it is plain that it gets this access.
std::optional<MagicAccessor> sole_accessor(Step& step, Object& object, const Function* method) {
    if (method == nullptr || object.dynamic_properties || !step.read(2).is_string()) return std::nullopt;
    const String& name = step.read(2).as_string();
    const MagicAccessor accessor(object, name, method);
    return is_undeclared(object, name) && accessor.is_available() ? std::optional(accessor) : std::nullopt;
}

// Leaves the commonest errors of an assignment pending, which is quicker than to throw them.
bool refuses_assignment(Step& step, const Object& object, const String& name, const Value& value) {
    const Property* property = find_accessible_property(object.cls(), name, step.scope());
    if (property == nullptr || property->is_hooked() || object.cls().native != nullptr || is_unwinding())
        return false;
    const Value& slot = object.slots()[property->slot];
    if (slot.is_undef()) return false;
    if (property->modifiers.is_readonly && slot.aux != Object::kWritableOnce) {
        set_pending_error("Error", describe_readonly_error("modify", *property));
    } else if (property->is_settable_from(step.scope()) &&
               is_plainly_refused(*property, value, step.is_strict())) {
        set_pending_error("TypeError", describe_property_type_error(*property, value));
    }
    return is_unwinding();
}

// `verb` completes "Attempt to ... property".
Object& object_to_write(Step& step, std::string_view verb) {
    const bool warns = has_trait(step.op.opcode, trait::ReadsProperty);
    const Value& holder = warns ? step.read(1) : step.read_container_quietly();
    if (holder.is_object()) return holder.as_object();
    throw_error("Attempt to {} property \"{}\" on {}", verb, step.read_string(2), value_name(holder));
}

// Applies a typed slot's rules to what the next opcode will do with it.
Value typed_place(PropertyPlace place, PlaceUse use) {
    Value& slot = *place.value;
    if (place.typed == nullptr) return Value::indirect(&slot);
    const Property& property = *place.typed;
    if (use == PlaceUse::Element && slot.deref().type() <= Type::False)
        check_array_autovivification(property);
    if (use == PlaceUse::Reference && !slot.is_reference()) {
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
    // The result shows what the old value's destructor did to the reference.
    *place.value = source;
    step.set_result(step.op.has(kByReference) ? Value(*source) : source->value);
}

Update update_of(Step& step) {
    return {static_cast<Opcode>(step.op.extended), step.has(3) ? &step.read(3) : nullptr};
}

bool is_slot_of(Object& object, const Value* place) {
    const Value* first = object.slots();
    return !std::less()(place, first) && std::less()(place, first + object.cls().slot_properties.size());
}

// For a property that has no place.
void update_by_read_and_write(Step& step, Object& object, const String& name, Update update) {
    Value value = calf::read_property(object, name, step.scope());
    try {
        step.set_result(update_value(value, update));
    } catch (const Unwind&) {
        // After a failed ++ or --, a readonly property still refuses the store, and that error goes on top.
        const Property* property = find_accessible_property(object.cls(), name, step.scope());
        const bool is_readonly = property != nullptr && property->modifiers.is_readonly;
        if (!is_readonly || update.operand != nullptr || core().unwinding != Unwinding::Exception) throw;
        throw_readonly("modify", *property);
    }
    write_property(object, name, std::move(value), step.scope(), step.is_strict());
}

bool only_reads(Opcode opcode) {
    return opcode == Opcode::FETCH_STATIC_PROP_R || opcode == Opcode::FETCH_STATIC_PROP_IS ||
           opcode == Opcode::ISSET_ISEMPTY_STATIC_PROP;
}

// The property is read as for a nested write. If its hook fails, this error goes on top.
[[noreturn]] void refuse_to_bind(Step& step, Object& object, const String& name) {
    try {
        read_property_for_write(object, name, step.scope(), WriteMode::Write);
    } catch (const Unwind&) {
        const Property* property = find_accessible_property(object.cls(), name, step.scope());
        if (property == nullptr || property->hooks[kGetHook] == nullptr ||
            core().unwinding != Unwinding::Exception)
            throw;
    }
    throw_error("Cannot assign by reference to overloaded object");
}

const Property* find_static(Step& step, bool quiet) {
    const Class& cls = step.class_operand(1);
    const Property* property = find_static_property(cls, step.read_string(2), step.scope(), quiet);
    const bool is_plain = property != nullptr && cls.kind != ClassKind::Trait &&
                          (only_reads(step.op.opcode) || property->is_settable_from(step.scope()));
    if (is_plain && step.has_cacheable_class()) remember(step.op, site(cls, property));
    return property;
}

// Null if the property is missing, hidden or not initialized.
const Value* peek_static(Step& step) {
    const Property* property = find_static(step, true);
    return property != nullptr && !property->static_value.is_undef() ? &property->static_value : nullptr;
}

const Property& required_static(Step& step) {
    return *find_static(step, false);
}

const Property& initialized_static(Step& step) {
    const Property& property = required_static(step);
    if (!property.static_value.is_undef()) return property;
    throw_error("Typed static property {}::${} must not be accessed before initialization",
                property.owner->display_name(), *property.name);
}

PropertyPlace place_of(const Step& step, const Property& property) {
    // An object may be changed inside by code that cannot replace it.
    const Opcode opcode = step.op.opcode;
    const bool stays = has_trait(opcode, trait::GivesPlace) &&
                       PlaceUse(step.op.extended) != PlaceUse::Reference &&
                       property.static_value.deref().is_object();
    const bool has_nothing_to_unset =
        opcode == Opcode::FETCH_STATIC_PROP_UNSET && property.static_value.is_undef();
    if (!stays && !has_nothing_to_unset) check_settable("indirectly modify", property, step.scope());
    return {&property.static_value, property.is_typed() ? &property : nullptr};
}

void assign_static_property(Step& step) {
    const Property& property = required_static(step);
    check_settable("modify", property, step.scope());
    Value& value = step.read(3);
    if (property.is_typed()) check_property_type(property, value, step.is_strict());
    step.set_result(assign_to(property.static_value, std::move(value), step.is_strict()));
}

void bind_static_property(Step& step) {
    if (const Ref<Reference> source = reference_source(step, 3)) {
        bind_place(step, place_of(step, required_static(step)), source);
    } else {
        assign_static_property(step);
    }
}

void update_static_property(Step& step) {
    const PropertyPlace place = place_of(step, initialized_static(step));
    step.set_result(update_place(step, *place.value, place.typed, update_of(step)));
}

[[noreturn]] void refuse_to_unset_static(Step& step) {
    const Class& cls = step.class_operand(1);
    throw_error("Attempt to unset static property {}::${}", cls.display_name(), step.read_string(2));
}

} // namespace

void read_property(Step& step) {
    const bool quiet = step.op.opcode == Opcode::FETCH_OBJ_IS;
    const Value& holder = quiet ? step.read_container_quietly() : step.read(1);
    if (holder.is_object()) {
        Object& object = holder.as_object();
        const auto getter = sole_accessor(step, object, quiet ? nullptr : object.cls().magic.get);
        step.set_result(getter
                            ? getter->attempt().unwrapped()
                            : calf::read_property(object, property_name(step, object), step.scope(), quiet));
    } else if (quiet) {
        step.read(2);
    } else {
        warning("Attempt to read property \"{}\" on {}", step.read_string(2), value_name(holder));
    }
}

void fetch_property_place(Step& step) {
    const Opcode opcode = step.op.opcode;
    step.read(2);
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
    if (const auto setter = sole_accessor(step, object, object.cls().magic.set)) {
        setter->attempt(&value);
        return step.set_result(std::move(value));
    }
    const String& name = property_name(step, object);
    if (refuses_assignment(step, object, name, value)) return;
    step.set_result(write_property(object, name, std::move(value), step.scope(), step.is_strict()));
}

void update_property(Step& step) {
    step.read(2);
    const Update update = update_of(step);
    Object& object = object_to_write(step, update.operand == nullptr ? "increment/decrement" : "assign");
    const String& name = property_name(step, object);
    const PropertyPlace place = property_place(object, name, step.scope(), WriteMode::ReadWrite);
    // The element of an ArrayObject lies in an array that nothing here could pin.
    const NativeState* state = object.native_state();
    if (place.value == nullptr || (state != nullptr && state->has_elements_as_properties())) {
        update_by_read_and_write(step, object, name, update);
        return;
    }
    const ObjectRef holder = *place.holder;
    if (is_slot_of(*holder, place.value)) {
        step.set_result(update_place(step, *place.value, place.typed, update));
        return;
    }
    const auto find_again = [&]() -> Value* {
        if (!holder->dynamic_properties) return nullptr;
        return &Array::separate(holder->dynamic_properties).lvalue(ArrayKey::verbatim(name));
    };
    step.set_result(update_moving_place(step, *place.value, update.operation, find_again));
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
    if (place.value == nullptr) refuse_to_bind(step, object, name);
    bind_place(step, place, source);
}

void unset_property(Step& step) {
    const Value& holder = step.read_container_quietly();
    step.read(2);
    if (holder.is_object()) calf::unset_property(holder.as_object(), step.read_string(2), step.scope());
}

void isset_property(Step& step) {
    const Value& holder = step.read_container_quietly();
    const bool asks_empty = step.op.has(kEmpty);
    const PropertyTest test = asks_empty ? PropertyTest::NonEmpty : PropertyTest::IsSet;
    step.read(2);
    const bool is_present =
        holder.is_object() &&
        has_property(holder.as_object(), property_name(step, holder.as_object()), step.scope(), test);
    step.set_result(is_present != asks_empty);
}

void init_parent_hook_call(Step& step) {
    const Callable callee = bound_method(*step.frame.this_object(), parent_hook(*step.frame.function));
    begin_call(*call_at(&step.frame, step.op.result), callee, step.op.extended, 0);
    step.continue_at(&step.op + 1);
}

void static_property(Step& step) {
    switch (step.op.opcode) {
    case Opcode::FETCH_STATIC_PROP_R:
        return step.set_result(initialized_static(step).static_value.deref());
    case Opcode::FETCH_STATIC_PROP_IS:
        if (const Value* value = peek_static(step)) step.set_result(value->deref());
        return;
    case Opcode::ISSET_ISEMPTY_STATIC_PROP:
        return step.set_result(test_presence(step.op, peek_static(step)));
    case Opcode::FETCH_STATIC_PROP_W:
        return step.set_result(
            typed_place(place_of(step, required_static(step)), PlaceUse(step.op.extended)));
    case Opcode::FETCH_STATIC_PROP_RW:
        return step.set_result(
            typed_place(place_of(step, initialized_static(step)), PlaceUse(step.op.extended)));
    case Opcode::FETCH_STATIC_PROP_UNSET:
        return step.set_result(Value::indirect(place_of(step, required_static(step)).value));
    case Opcode::ASSIGN_STATIC_PROP:
        return assign_static_property(step);
    case Opcode::ASSIGN_STATIC_PROP_REF:
        return bind_static_property(step);
    case Opcode::UNSET_STATIC_PROP:
        refuse_to_unset_static(step);
    default:
        return update_static_property(step);
    }
}

} // namespace calf::general
