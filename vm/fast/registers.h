#pragma once

#include "runtime/operations/conversions.h"
#include "vm/instruction.h"
#include "vm/unwinder.h"
#include "vm/variants.h"

// Every function marked so is part of the dispatch loop, whose state must stay in machine registers.
#define CALF_HANDLER [[gnu::always_inline]] inline

namespace calf {

struct Registers {
    Frame* frame;
    const Instruction* pc;

    CALF_HANDLER void save() const {
        frame->pc = pc;
        core().frame = frame;
    }
    // After out-of-line work that may have changed Core::frame.
    CALF_HANDLER bool resume_at(const Instruction* next) {
        pc = next;
        frame = core().frame;
        return true;
    }

    CALF_HANDLER bool advance(int count = 1) {
        pc += count;
        return true;
    }
    CALF_HANDLER bool jump() {
        pc = pc->jump_target();
        return true;
    }
    CALF_HANDLER Value& slot(int32_t offset) const { return slot_at(frame, offset); }
    CALF_HANDLER Value& result() const { return slot(pc->result); }
};

namespace fast {

// An operand, with as much of its kind known at compile time as its variant says.
template <Shape S>
struct Input {
    const Value& value;
    OperandKind kind;

    CALF_HANDLER bool is_owned() const {
        if constexpr (S == Shape::Any || S == Shape::Slot) return kind == OperandKind::Temporary;
        return S == Shape::Temporary;
    }
    // Temporaries that are read for their value hold no references.
    CALF_HANDLER const Value& get() const {
        if constexpr (S == Shape::Const || S == Shape::Temporary || S == Shape::This) return value;
        return value.deref();
    }
    // Whether drop() can run no destructor.
    CALF_HANDLER bool drops_quietly() const {
        return value.type() <= Type::String || !is_owned() || value.as_cell().is_shared();
    }
    CALF_HANDLER void drop() const {
        if (value.is_counted() && is_owned()) value.as_cell().release();
    }
};

template <Shape S>
CALF_HANDLER Input<S> input(const Registers& r, int32_t offset, OperandKind kind) {
    if constexpr (S == Shape::Const) return {r.pc->constant(offset), kind};
    if constexpr (S == Shape::Any)
        return {kind == OperandKind::Const ? r.pc->constant(offset) : r.slot(offset), kind};
    return {r.slot(offset), kind};
}

template <Variant V>
CALF_HANDLER Input<V.op1> op1(const Registers& r) {
    return input<V.op1>(r, r.pc->op1, r.pc->kind1);
}

template <Variant V>
CALF_HANDLER Input<V.op2> op2(const Registers& r) {
    return input<V.op2>(r, r.pc->op2, r.pc->kind2);
}

template <Variant V>
CALF_HANDLER Input<V.op3> op3(const Registers& r) {
    return input<V.op3>(r, r.pc->op3, r.pc->kind3);
}

// The variable or place that op1 writes to, behind any reference that is not typed. Null if there is none.
template <Variant V>
CALF_HANDLER Value* place1(const Registers& r) {
    Value* place = &r.slot(r.pc->op1);
    if constexpr (V.op1 == Shape::Temporary) {
        if (!place->is_indirect()) return nullptr;
        place = place->as_indirect();
    }
    if (place->is_reference()) [[unlikely]] {
        return place->as_reference().is_typed() ? nullptr : &place->as_reference().value;
    }
    return place;
}

// Copies into a slot that holds nothing.
CALF_HANDLER void copy_to(Value& slot, const Value& value) {
    if (value.is_counted()) value.as_cell().retain();
    slot.set_bits(value);
}

// Whether the operand has a value that transfer() can take. This is about the operands that are moved as a
// whole, whose variants tell temporaries apart: there, a Slot is not a temporary.
template <Shape S>
CALF_HANDLER bool is_transferable(Input<S> source) {
    if constexpr (S == Shape::Const) return true;
    if constexpr (S == Shape::Temporary) return !source.value.is_reference() && !source.value.is_indirect();
    return !source.value.is_undef();
}

// Moves a temporary, or copies anything else, into a slot that holds nothing.
template <Shape S>
CALF_HANDLER void transfer(Value& slot, Input<S> source) {
    if (S == Shape::Temporary || (S == Shape::Any && source.is_owned())) {
        slot.set_bits(source.value);
    } else {
        copy_to(slot, source.get());
    }
}

// Frees a cell whose last count was just dropped, when the instruction is otherwise done.
const Instruction* destroy_and_advance(Frame* frame, const Instruction* pc, const HeapCell* cell) noexcept;

CALF_HANDLER bool release_and_advance(Registers& r, const HeapCell* cell) {
    if (--cell->refcount != 0) return r.advance();
    r.pc = destroy_and_advance(r.frame, r.pc, cell);
    return true;
}

// Ends an instruction by storing over a value.
template <Shape S>
CALF_HANDLER bool overwrite_and_advance(Registers& r, Value& place, Input<S> source) {
    const HeapCell* old = place.is_counted() ? &place.as_cell() : nullptr;
    transfer(place, source);
    if (r.pc->has_result()) [[unlikely]] {
        copy_to(r.result(), place);
    }
    return old != nullptr ? release_and_advance(r, old) : r.advance();
}

// Where the result goes: straight to the variable of a fused ASSIGN, if overwriting that frees nothing.
// Advances past what is done.
template <Variant V>
CALF_HANDLER Value& claim_result(Registers& r) {
    if constexpr (V.fusion == Fusion::Assign) {
        Value& variable = r.slot(r.pc[1].op1);
        if (!variable.is_counted()) [[likely]] {
            r.advance(2);
            return variable;
        }
    }
    Value& result = r.result();
    r.advance();
    return result;
}

template <Variant V, typename Number>
CALF_HANDLER bool produce(Registers& r, Number number) {
    claim_result<V>(r).initialize(number);
    return true;
}

// Gives a bool, or takes the fused jump on it.
template <Variant V>
CALF_HANDLER bool decide(Registers& r, bool truth) {
    if constexpr (V.fusion == Fusion::None) {
        r.result().set_type(truth ? Type::True : Type::False);
        return r.advance();
    }
    if (truth == (V.fusion == Fusion::JumpIfTrue)) {
        r.pc = r.pc[1].jump_target();
        // Keeps this a branch. As a conditional move it would stall the next dispatch until the operands
        // load.
        asm volatile("");
        return true;
    }
    return r.advance(2);
}

// As to_bool(), for a value that is defined and not a reference.
CALF_HANDLER bool is_truthy(const Value& value) {
    if (value.type() <= Type::True) return value.is_true();
    if (value.is_int()) return value.as_int() != 0;
    if (value.is_object()) return true;
    if (value.is_array()) return !value.as_array().is_empty();
    return to_bool(value);
}

} // namespace fast
} // namespace calf
