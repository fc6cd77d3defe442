#pragma once

#include "vm/fast/arithmetic.h"
#include "vm/fast/comparisons.h"
#include "vm/fast/elements.h"
#include "vm/fast/variables.h"

// Declared properties, through the site's cache. The general handlers fill that.
namespace calf::fast {

struct CachedSlot {
    Object* object = nullptr;
    Value* value = nullptr; // Null on a miss.
};

// Null unless the class declares no property at all, as stdClass does, and the object has this one.
Value* find_dynamic_property(const Object& object, const Value& name);

// For a read, a temporary op1 is the object itself. For a write, only a place is taken, since it owns
// nothing.
template <Form F, bool Writes>
CALF_HANDLER CachedSlot find_slot(const Registers& r) {
    const Value* holder = &op1<F>(r).value;
    if constexpr (F.op1 != Shape::This) {
        if constexpr (F.op1 == Shape::Temporary && Writes) {
            if (!holder->is_indirect()) return {};
            holder = holder->as_indirect();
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
            return {&object, Writes ? nullptr : find_dynamic_property(object, name)};
        }
    }
    return {&holder->as_object(), &slot_at(holder->as_object(), r.pc->cache.slot.offset)};
}

CALF_HANDLER bool is_readonly(const Instruction& site) {
    return (site.cache.slot.accepted & SiteCache::kReadonly) != 0;
}

// FETCH_OBJ_R and FETCH_OBJ_IS.
template <Form F>
CALF_HANDLER bool read_property(Registers& r) {
    const Value* slot = find_slot<F, false>(r).value;
    return slot != nullptr && !slot->is_undef() && produce_part<F>(r, op1<F>(r), slot->deref());
}

template <Form F>
CALF_HANDLER bool isset_property(Registers& r) {
    const Value* slot = find_slot<F, false>(r).value;
    if (slot == nullptr || slot->is_undef() || !op1<F>(r).drops_quietly()) return false;
    const Answer answer = quiet_presence(*r.pc, slot);
    if (answer == Answer::Unknown) return false;
    op1<F>(r).drop();
    return decide<F>(r, answer == Answer::Yes);
}

// Whether the slot's class type takes this object.
bool accepts_object(const Object& holder, const Value& slot, const Value& value);

template <Form F>
CALF_HANDLER bool assign_property(Registers& r) {
    const auto [object, slot] = find_slot<F, true>(r);
    const auto value = op3<F>(r);
    if (slot == nullptr || !is_transferable(value)) return false;

    const TypeMask accepted = r.pc->cache.slot.accepted;
    if (slot->is_undef()) {
        if (slot->aux != Object::kUninitialized || (accepted & may_be::kUndef) == 0) return false;
    } else if (slot->is_reference() || is_readonly(*r.pc)) {
        return false;
    }
    if ((accepted & mask_of(value.get().type())) == 0 && !accepts_object(*object, *slot, value.get()))
        return false;
    return overwrite_and_advance<F>(r, *slot, value);
}

// An array or object that is already there needs no type check, whatever is then done inside it.
template <Form F>
CALF_HANDLER bool produce_container_place(Registers& r, Value& slot) {
    if (static_cast<PlaceUse>(r.pc->extended) == PlaceUse::Reference) return false;
    if (!slot.deref().is_array() && !slot.deref().is_object()) return false;
    return produce<F>(r, Value::indirect(&slot));
}

template <Form F>
CALF_HANDLER bool fetch_property_place(Registers& r) {
    Value* slot = find_slot<F, true>(r).value;
    if (slot == nullptr || is_readonly(*r.pc)) return false;
    const bool is_untyped = (r.pc->cache.slot.accepted & SiteCache::kTyped) == 0;
    if (F.opcode == Opcode::FETCH_OBJ_W && is_untyped && !slot->is_undef())
        return produce<F>(r, Value::indirect(slot));
    return produce_container_place<F>(r, *slot);
}

template <Form F>
CALF_HANDLER bool update_property(Registers& r) {
    Value* slot = find_slot<F, true>(r).value;
    if (slot == nullptr || is_readonly(*r.pc)) return false;
    if constexpr (F.opcode == Opcode::INCDEC_OBJ)
        return step_int<F>(r, *slot, static_cast<Opcode>(r.pc->extended));
    return update_in_place<F>(r, *slot, op3<F>(r)) && r.advance();
}

template <Form F>
CALF_HANDLER bool static_property(Registers& r) {
    if (!has_cached_class(r)) return false;
    const Property& property = *r.pc->cache.property;
    Value& slot = property.static_value;
    if (slot.is_undef()) return false;
    if constexpr (F.opcode == Opcode::FETCH_STATIC_PROP_W || F.opcode == Opcode::FETCH_STATIC_PROP_RW)
        return produce_container_place<F>(r, slot);
    if constexpr (F.opcode == Opcode::INCDEC_STATIC_PROP)
        return step_int<F>(r, slot, static_cast<Opcode>(r.pc->extended));
    if constexpr (F.opcode == Opcode::ASSIGN_STATIC_PROP) {
        const auto value = op3<F>(r);
        if (slot.is_reference() || (property.type.plain_mask() & mask_of(value.value.type())) == 0)
            return false;
        return overwrite_and_advance<F>(r, slot, value);
    }
    return produce_copy<F>(r, slot.deref());
}

} // namespace calf::fast
