#pragma once

#include "runtime/classes/type_checks.h"
#include "vm/fast/arithmetic.h"
#include "vm/fast/comparisons.h"
#include "vm/fast/elements.h"
#include "vm/fast/variables.h"

// Declared properties, through the site's cache, which the general handlers fill. And plain dynamic ones.
namespace calf::fast {

struct CachedSlot {
    Object* object = nullptr;
    Value* value = nullptr;                            // Null on a miss.
    TypeMask accepted = may_be::kAny | may_be::kUndef; // As SiteCache's.

    CALF_HANDLER bool is_readonly() const { return (accepted & SiteCache::kReadonly) != 0; }
};

// Each gives null where the access takes more than a lookup.
Value* find_dynamic_property(const Object& object, const Value& name, bool writes);
Value* add_dynamic_property(Object& object, const Value& name);
// Whether isset() is false, with no magic method to ask. `slot` is what the site found: nothing, or Undef.
bool is_plainly_missing(const Value& holder, const Value& name, const Value* slot);

CALF_HANDLER bool accepts_object(const Registers& r, const Property& property, const Value& value) {
    if (!value.is_object()) return false;
    if (&value.as_object().cls() == property.last_accepted) return true;
    r.save();
    if (!matches_type(value, property.type, {property.owner})) return false;
    property.last_accepted = &value.as_object().cls();
    return true;
}

// For a write, a temporary op1 is a place, or an object that outlives it.
template <Form F, bool Writes>
CALF_HANDLER CachedSlot find_slot(const Registers& r) {
    const Value* holder = &op1<F>(r).value;
    if constexpr (F.op1 != Shape::This) {
        if constexpr (F.op1 == Shape::Temporary && Writes) {
            if (holder->is_indirect()) [[likely]] {
                holder = holder->as_indirect();
            } else if (!holder->is_object() || !holder->as_cell().is_shared()) {
                return {};
            }
        }
        if (!holder->is_object()) [[unlikely]] {
            holder = &holder->deref();
            if (!holder->is_object() || (F.op1 == Shape::Temporary && !Writes)) return {};
        }
        Object& object = holder->as_object();
        const Value& name = op2<F>(r).value;
        const bool is_known = F.op2 == Shape::Const ? is_cached(*r.pc, object.cls())
                                                    : name.is_string() && recall_property(*r.pc, object.cls(),
                                                                                          name.as_string());
        if (!is_known) [[unlikely]] {
            return {&object, find_dynamic_property(object, name, Writes)};
        }
    }
    Value* slot = &slot_at(holder->as_object(), r.pc->cache.slot.offset);
    if (slot == nullptr) __builtin_unreachable();
    return {&holder->as_object(), slot, r.pc->cache.slot.accepted};
}

// Once a write is certain to be made.
template <Form F>
CALF_HANDLER void drop_holder_and_name(const Registers& r) {
    if (F.op1 == Shape::Temporary && op1<F>(r).value.is_object())
        op1<F>(r).value.as_cell().drop_shared_count();
    op2<F>(r).drop_scalar();
}

template <Form F>
CALF_HANDLER bool drop_if_plainly_missing(const Registers& r, const Value* slot) {
    if (!op1<F>(r).drops_quietly() || !is_plainly_missing(op1<F>(r).get(), op2<F>(r).value, slot))
        return false;
    op1<F>(r).drop();
    op2<F>(r).drop_scalar();
    return true;
}

// FETCH_OBJ_R and FETCH_OBJ_IS.
template <Form F>
CALF_HANDLER bool read_property(Registers& r) {
    const Value* slot = find_slot<F, false>(r).value;
    if (slot == nullptr || slot->is_undef()) [[unlikely]] {
        return F.opcode == Opcode::FETCH_OBJ_IS && drop_if_plainly_missing<F>(r, slot) &&
               produce<F>(r, nullptr);
    }
    op2<F>(r).drop_scalar();
    return produce_part<F>(r, op1<F>(r), slot->deref());
}

template <Form F>
CALF_HANDLER bool isset_property(Registers& r) {
    const Value* slot = find_slot<F, false>(r).value;
    if (slot == nullptr || slot->is_undef())
        return drop_if_plainly_missing<F>(r, slot) && decide<F>(r, r.pc->has(kEmpty));
    const Answer answer = quiet_presence(*r.pc, slot);
    if (answer == Answer::Unknown || !op1<F>(r).drops_quietly()) return false;
    op1<F>(r).drop();
    op2<F>(r).drop_scalar();
    return decide<F>(r, answer == Answer::Yes);
}

// The rare ways in which a slot takes a value: by the class of an object, or through a reference.
CALF_HANDLER Value* slot_to_assign(const Registers& r, CachedSlot slot, const Value& value) {
    if ((slot.accepted & may_be::kUndef) == 0) return nullptr;
    if (slot.value->is_reference()) return place_for(*slot.value, value);
    const Property& property = *slot.object->cls().slot_properties[slot.value - slot.object->slots()];
    return accepts_object(r, property, value) ? slot.value : nullptr;
}

template <Form F>
CALF_HANDLER bool assign_property(Registers& r) {
    const auto value = op3<F>(r);
    if (!is_transferable(value)) return false;
    CachedSlot slot = find_slot<F, true>(r);
    if (slot.value == nullptr) [[unlikely]] {
        r.save();
        if (slot.object != nullptr) slot.value = add_dynamic_property(*slot.object, op2<F>(r).value);
        if (slot.value == nullptr) return false;
    }
    if (slot.value->is_undef() ? slot.value->aux != Object::kUninitialized : slot.is_readonly()) return false;

    Value* place = slot.value;
    if ((slot.accepted & mask_of(value.get().type())) == 0 || place->is_reference()) [[unlikely]] {
        const bool widens = value.get().is_int() && (slot.accepted & may_be::kFloat) != 0;
        if (widens && !place->is_counted()) {
            place->initialize(static_cast<double>(value.get().as_int()));
            drop_holder_and_name<F>(r);
            return give_changed_and_advance<F>(r, *place);
        }
        place = slot_to_assign(r, slot, value.get());
        if (place == nullptr) return false;
    }
    drop_holder_and_name<F>(r);
    return overwrite_and_advance<F>(r, *place, value);
}

// An array or object that is already there needs no type check, whatever is then done inside it.
CALF_HANDLER bool needs_no_type_check(const Instruction& fetch, const Value& slot) {
    if (static_cast<PlaceUse>(fetch.extended) == PlaceUse::Reference) return slot.is_reference();
    return slot.deref().is_array() || slot.deref().is_object();
}

template <Form F>
CALF_HANDLER bool fetch_property_place(Registers& r) {
    const CachedSlot slot = find_slot<F, true>(r);
    if (slot.value == nullptr) return false;
    if (slot.is_readonly()) [[unlikely]] {
        // What is done inside an object leaves the slot as it is.
        const auto use = static_cast<PlaceUse>(r.pc->extended);
        if (!slot.value->is_object() || (use != PlaceUse::Property && use != PlaceUse::Element)) return false;
    } else if (F.opcode != Opcode::FETCH_OBJ_W || (slot.accepted & SiteCache::kTyped) != 0) {
        if (!needs_no_type_check(*r.pc, *slot.value)) return false;
    } else if (slot.value->is_undef()) {
        return false;
    }
    drop_holder_and_name<F>(r);
    return produce<F>(r, Value::indirect(slot.value));
}

template <Form F>
CALF_HANDLER bool update_property(Registers& r) {
    const CachedSlot slot = find_slot<F, true>(r);
    if (slot.value == nullptr || slot.is_readonly()) return false;
    const Place place = behind_reference(*slot.value, slot.accepted);
    if constexpr (F.opcode == Opcode::INCDEC_OBJ) {
        // The result may take the holder's slot.
        if (F.op1 == Shape::Temporary && op1<F>(r).value.is_object()) return false;
        return step_number<F>(r, place.value, static_cast<Opcode>(r.pc->extended));
    }
    if (!update_in_place<F>(r, place, op3<F>(r))) return false;
    drop_holder_and_name<F>(r);
    return give_changed_and_advance<F>(r, *place.value);
}

template <Form F>
CALF_HANDLER bool write_static_property(Registers& r, const Property& property) {
    const Place place = behind_reference(property.static_value, property.type.plain_mask());
    if constexpr (F.opcode == Opcode::INCDEC_STATIC_PROP)
        return step_number<F>(r, place.value, static_cast<Opcode>(r.pc->extended));
    const auto value = op3<F>(r);
    if constexpr (F.opcode == Opcode::ASSIGN_STATIC_PROP_OP)
        return update_in_place<F>(r, place, value) && give_changed_and_advance<F>(r, *place.value);
    if (place.value == nullptr || !is_transferable(value)) return false;
    if (!place.admits(value.get())) {
        if (property.static_value.is_reference() || !accepts_object(r, property, value.get())) return false;
    }
    return overwrite_and_advance<F>(r, *place.value, value);
}

template <Form F>
CALF_HANDLER bool static_property(Registers& r) {
    using enum Opcode;
    if (!has_cached_class<F>(r)) return false;
    const Property& property = *r.pc->cache.property;
    Value& slot = property.static_value;
    if (slot.is_undef()) return false;
    if constexpr (has_trait(F.opcode, trait::GivesPlace)) {
        return needs_no_type_check(*r.pc, slot) && produce<F>(r, Value::indirect(&slot));
    } else if constexpr (F.opcode == ISSET_ISEMPTY_STATIC_PROP) {
        const Answer answer = quiet_presence(*r.pc, &slot);
        return answer != Answer::Unknown && decide<F>(r, answer == Answer::Yes);
    } else if constexpr (F.opcode == FETCH_STATIC_PROP_R || F.opcode == FETCH_STATIC_PROP_IS) {
        return produce_copy<F>(r, slot.deref());
    } else {
        return write_static_property<F>(r, property);
    }
}

} // namespace calf::fast
