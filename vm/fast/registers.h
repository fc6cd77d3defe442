#pragma once

#include <cassert>

#include "runtime/values/quiet_release.h"
#include "vm/instruction.h"
#include "vm/truth.h"
#include "vm/unwinder.h"
#include "vm/variants/form.h"

// Every function marked so is part of the dispatch loop, whose state must stay in machine registers.
#define CALF_HANDLER [[gnu::always_inline]] inline

namespace calf {

struct Registers {
    Frame* frame;
    const Instruction* pc;
    Core& engine = core();
    Value* carried = nullptr; // See Shape::Carried.

    CALF_HANDLER void save() const {
        assert(engine.frame == frame);
        frame->pc = pc;
    }
    CALF_HANDLER bool enter(Frame* next_frame, const Instruction* next) {
        engine.set_frame(next_frame);
        frame = next_frame;
        pc = next;
        return true;
    }
    // After out-of-line work that may have changed Core::frame.
    CALF_HANDLER bool resume_at(const Instruction* next) {
        pc = next;
        frame = engine.frame;
        return true;
    }

    CALF_HANDLER bool advance(int count = 1) {
        pc += count;
        return true;
    }
    // Every loop passes through here, so this is where an interrupt is noticed.
    CALF_HANDLER bool jump() {
        if (engine.interrupts.load(std::memory_order_relaxed) != 0) [[unlikely]] {
            frame->pc = pc;
            pc = &kInterrupt;
            return true;
        }
        return jump_forward();
    }
    CALF_HANDLER bool jump_forward() {
        pc = pc->jump_target();
        return true;
    }
    CALF_HANDLER Value& slot(int32_t offset) const { return slot_at(frame, offset); }
    CALF_HANDLER Value& result() const { return slot(pc->result); }
};

namespace fast {

CALF_HANDLER bool is_plain_key(const Value& key) {
    return key.is_int() || key.is_string();
}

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
        if constexpr (S == Shape::Const || S == Shape::Temporary || S == Shape::This || S == Shape::Carried)
            return value;
        return value.deref();
    }
    CALF_HANDLER Input<Shape::Any> any() const {
        return {value, is_owned() ? OperandKind::Temporary : OperandKind::Variable};
    }
    // Whether drop() can run no destructor.
    CALF_HANDLER bool drops_quietly() const { return !is_owned() || dies_quietly(value); }
    CALF_HANDLER void drop() const {
        if (value.is_counted() && is_owned()) value.as_cell().release();
    }
    CALF_HANDLER void drop_scalar() const {
        if (value.is_string() && is_owned() && --value.as_cell().refcount == 0) value.as<String>().free();
    }
};

// For the functions that are not templates.
using AnyInput = Input<Shape::Any>;
inline constexpr Form kAnyShapes{};

template <Shape S>
CALF_HANDLER Input<S> input(const Registers& r, int32_t offset, OperandKind kind) {
    if constexpr (S == Shape::Const) return {r.pc->constant(offset), kind};
    if constexpr (S == Shape::Carried) return {*r.carried, kind};
    if constexpr (S == Shape::Any)
        return {kind == OperandKind::Const ? r.pc->constant(offset) : r.slot(offset), kind};
    return {r.slot(offset), kind};
}

template <Form F>
CALF_HANDLER Input<F.op1> op1(const Registers& r) {
    constexpr bool kIsHeld = F.op1 == Shape::Const && has_trait(F.opcode, trait::HoldsConstant);
    return input<F.op1>(r, kIsHeld ? kHeldConstant : r.pc->op1, r.pc->kind1);
}

template <Form F>
CALF_HANDLER Input<F.op2> op2(const Registers& r) {
    constexpr bool kIsHeld = F.op2 == Shape::Const && has_trait(F.opcode, trait::HoldsConstant);
    return input<F.op2>(r, kIsHeld ? kHeldConstant : r.pc->op2, r.pc->kind2);
}

template <Form F>
CALF_HANDLER Input<F.op3> op3(const Registers& r) {
    return input<F.op3>(r, r.pc->op3, r.pc->kind3);
}

// Where a write goes.
struct Place {
    Value* value = nullptr;           // Null if only the general path can tell.
    TypeMask accepted = may_be::kAny; // None behind a typed reference, where a value can only keep its type.

    CALF_HANDLER bool admits(const Value& stored) const {
        return (accepted & mask_of(stored.type())) != 0 ||
               (stored.type() == value->type() && !stored.is_object());
    }
};

CALF_HANDLER Place behind_reference(Value& slot, TypeMask accepted = may_be::kAny) {
    if (!slot.is_reference()) [[likely]] {
        return {&slot, accepted};
    }
    Reference& box = slot.as_reference();
    if (!box.is_typed()) return {&box.value};
    return {box.is_copy_on_write() ? nullptr : &box.value, 0};
}

// The variable or place that op1 writes to. Null if a temporary holds none.
template <Form F>
CALF_HANDLER Value* slot1(const Registers& r) {
    Value& operand = F.op1 == Shape::Carried ? *r.carried : r.slot(r.pc->op1);
    if constexpr (F.op1 != Shape::Temporary && F.op1 != Shape::Carried) return &operand;
    return operand.is_indirect() ? operand.as_indirect() : nullptr;
}

template <Form F>
CALF_HANDLER Place place1(const Registers& r) {
    Value* slot = slot1<F>(r);
    return slot != nullptr ? behind_reference(*slot) : Place{};
}

// Where `stored` goes if it is assigned to the slot. Null if only the general path can tell.
CALF_HANDLER Value* place_for(Value& slot, const Value& stored) {
    if (!slot.is_reference()) [[likely]] {
        return &slot;
    }
    const Place place = behind_reference(slot);
    return place.value != nullptr && place.admits(stored) ? place.value : nullptr;
}

// Two temporaries can hold the last two counts on one value.
template <Shape Left, Shape Right>
CALF_HANDLER bool both_drop_quietly(Input<Left> left, Input<Right> right) {
    if (!left.drops_quietly() || !right.drops_quietly()) return false;
    if (!left.is_owned() || !right.is_owned() || left.value.type() <= Type::String) return true;
    return !right.value.holds(left.value.as_cell()) || left.value.as_cell().refcount > 2;
}

// Copies into a slot that holds nothing.
CALF_HANDLER void copy_to(Value& slot, const Value& value) {
    if (value.is_counted()) value.as_cell().retain();
    slot.set_bits(value);
}

// Whether the operand has a value that transfer() can take.
template <Shape S>
CALF_HANDLER bool is_transferable(Input<S> source) {
    if constexpr (S == Shape::Const) return true;
    if (source.is_owned()) return !source.value.is_reference() && !source.value.is_indirect();
    return !source.value.is_undef();
}

// Moves a temporary, or copies anything else, into a slot that holds nothing.
template <Shape S>
CALF_HANDLER void transfer(Value& slot, Input<S> source) {
    if (source.is_owned()) {
        slot.set_bits(source.value);
    } else {
        copy_to(slot, source.get());
    }
}

// Frees a cell whose last count was just dropped, when the instruction is otherwise done. Returns the next
// instruction, of what is then Core::frame.
const Instruction* destroy_and_advance(Frame* frame, const Instruction* pc, const HeapCell* cell) noexcept;

CALF_HANDLER bool release_and_advance(Registers& r, const HeapCell* cell) {
    if (!cell->drop_count()) return r.advance();
    return r.resume_at(destroy_and_advance(r.frame, r.pc, cell));
}

template <Form F>
CALF_HANDLER bool has_result(const Registers& r) {
    return !F.has_no_result && r.pc->has_result();
}

// See Form::count.
template <Form F>
CALF_HANDLER uint32_t count_of(const Registers& r) {
    return F.count != kAnyCount ? F.count : r.pc->extended;
}

// Ends an instruction by storing over a value.
template <Form F, Shape S>
CALF_HANDLER bool overwrite_and_advance(Registers& r, Value& place, Input<S> source) {
    const bool was_counted = place.is_counted();
    const auto* old = static_cast<const HeapCell*>(place.raw_pointer());
    transfer(place, source);
    if (has_result<F>(r)) [[unlikely]] {
        copy_to(r.result(), place);
    }
    return was_counted ? release_and_advance(r, old) : r.advance();
}

// Ends an instruction that has changed a value in place.
template <Form F>
CALF_HANDLER bool give_changed_and_advance(Registers& r, const Value& changed) {
    if (has_result<F>(r)) [[unlikely]] {
        copy_to(r.result(), changed);
    }
    return r.advance();
}

// Where the result goes: straight to the variable of a fused ASSIGN, if overwriting that frees nothing.
// Advances past what is done.
template <Form F>
CALF_HANDLER Value& claim_result(Registers& r) {
    if constexpr (F.fusion == Fusion::Carry) {
        r.advance();
        return *r.carried;
    }
    if constexpr (F.fusion == Fusion::Assign) {
        constexpr bool kMayBeCounted = !has_trait(F.opcode, trait::Scalar);
        Value& variable = r.slot(r.pc[1].op1);
        if (!variable.is_counted()) [[likely]] {
            r.advance(2);
            return variable;
        }
        if (kMayBeCounted && !variable.is_reference() && variable.as_cell().is_shared()) {
            variable.as_cell().drop_shared_count();
            r.advance(2);
            return variable;
        }
    }
    Value& result = r.result();
    r.advance();
    return result;
}

// Gives a value that is not counted.
template <Form F>
CALF_HANDLER bool produce(Registers& r, Value plain) {
    claim_result<F>(r).initialize(std::move(plain));
    return true;
}

// Gives a value that something else holds, and will hold until the next instruction is done.
template <Form F>
CALF_HANDLER bool produce_copy(Registers& r, const Value& value) {
    if (F.fusion != Fusion::Carry && value.is_counted()) value.as_cell().retain();
    claim_result<F>(r).set_bits(value);
    return true;
}

// Gives a bool, or takes the fused jump on it.
template <Form F>
CALF_HANDLER bool decide(Registers& r, bool truth) {
    if constexpr (F.fusion == Fusion::None) {
        r.result().set_type(truth ? Type::True : Type::False);
        return r.advance();
    }
    if (truth == (F.fusion == Fusion::JumpIfTrue)) {
        r.advance();
        return r.jump();
    }
    return r.advance(2);
}

} // namespace fast
} // namespace calf
