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

// For a read, a temporary op1 is the object itself. For a write, only a place is taken, since it owns
// nothing.
template <Variant V, bool Writes>
CALF_HANDLER CachedSlot find_slot(const Registers& r) {
    const Value* holder = &r.slot(r.pc->op1);
    if constexpr (V.op1 != Shape::This) {
        if constexpr (V.op1 == Shape::Temporary && Writes) {
            if (!holder->is_indirect()) return {};
            holder = holder->as_indirect();
        }
        if (!holder->is_object()) [[unlikely]] {
            holder = &holder->deref();
            if (!holder->is_object() || (V.op1 == Shape::Temporary && !Writes)) return {};
        }
        if (!is_cached(*r.pc, holder->as_object().cls())) return {};
    }
    return {&holder->as_object(), &slot_at(holder->as_object(), r.pc->cache.slot.offset)};
}

CALF_HANDLER bool is_readonly(const Instruction& site) {
    return (site.cache.slot.accepted & SiteCache::kReadonly) != 0;
}

// FETCH_OBJ_R and FETCH_OBJ_IS.
template <Variant V>
CALF_HANDLER bool read_property(Registers& r) {
    const Value* slot = find_slot<V, false>(r).value;
    return slot != nullptr && !slot->is_undef() && produce_part<V>(r, op1<V>(r), slot->deref());
}

template <Variant V>
CALF_HANDLER bool isset_property(Registers& r) {
    const Value* slot = find_slot<V, false>(r).value;
    if (slot == nullptr || slot->is_undef() || !op1<V>(r).drops_quietly()) return false;
    const bool answer = test_presence(*r.pc, slot);
    op1<V>(r).drop();
    return decide<V>(r, answer);
}

// Whether the slot's class type takes this object.
bool accepts_object(const Object& holder, const Value& slot, const Value& value);

template <Variant V>
CALF_HANDLER bool assign_property(Registers& r) {
    const auto [object, slot] = find_slot<V, true>(r);
    const auto value = op3<V>(r);
    if (slot == nullptr || !is_transferable(value)) return false;

    const TypeMask accepted = r.pc->cache.slot.accepted;
    if (slot->is_undef()) {
        if (slot->aux != Object::kUninitialized || (accepted & may_be::kUndef) == 0) return false;
    } else if (slot->is_reference() || is_readonly(*r.pc)) {
        return false;
    }
    if ((accepted & mask_of(value.get().type())) == 0 && !accepts_object(*object, *slot, value.get()))
        return false;
    return overwrite_and_advance(r, *slot, value);
}

// An array or object that is already there needs no type check, whatever is then done inside it.
CALF_HANDLER bool produce_container_place(Registers& r, Value& slot) {
    if (static_cast<PlaceUse>(r.pc->extended) == PlaceUse::Reference) return false;
    if (!slot.deref().is_array() && !slot.deref().is_object()) return false;
    r.result().initialize(Value::indirect(&slot));
    return r.advance();
}

template <Variant V>
CALF_HANDLER bool fetch_property_place(Registers& r) {
    Value* slot = find_slot<V, true>(r).value;
    return slot != nullptr && !is_readonly(*r.pc) && produce_container_place(r, *slot);
}

template <Variant V>
CALF_HANDLER bool update_property(Registers& r) {
    Value* slot = find_slot<V, true>(r).value;
    if (slot == nullptr || is_readonly(*r.pc)) return false;
    if constexpr (V.opcode == Opcode::INCDEC_OBJ)
        return step_int(r, *slot, static_cast<Opcode>(r.pc->extended));
    return update_in_place(r, *slot, op3<V>(r)) && r.advance();
}

template <Variant V>
CALF_HANDLER bool static_property(Registers& r) {
    if (!has_cached_class(r)) return false;
    const Property& property = *r.pc->cache.property;
    Value& slot = property.static_value;
    if (slot.is_undef()) return false;
    if constexpr (V.opcode == Opcode::FETCH_STATIC_PROP_W) return produce_container_place(r, slot);
    if constexpr (V.opcode == Opcode::ASSIGN_STATIC_PROP) {
        const auto value = op3<V>(r);
        if (slot.is_reference() || (property.type.plain_mask() & mask_of(value.value.type())) == 0)
            return false;
        return overwrite_and_advance(r, slot, value);
    }
    copy_to(r.result(), slot.deref());
    return r.advance();
}

} // namespace calf::fast
