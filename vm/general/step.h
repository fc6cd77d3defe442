#pragma once

#include <array>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/class.h"
#include "vm/instruction.h"

namespace calf {

// One instruction on the general path. It takes over the temporaries that the opcode consumes, and holds the
// result back until they are released, so a handler can throw at any point and needs to free nothing.
// Operands are numbered from 1.
class Step {
public:
    [[gnu::always_inline]] Step(Frame& running, const Instruction& instruction)
        : frame(running), op(instruction), next_(&op + 1) {
        const OpcodeInfo& about = info(op.opcode);
        if (op.kind1 == OperandKind::Temporary && always_consumes(about.operands[0])) take_over(0, op.op1);
        if (op.kind2 == OperandKind::Temporary && always_consumes(about.operands[1])) take_over(1, op.op2);
        if (op.kind3 == OperandKind::Temporary && always_consumes(about.operands[2])) take_over(2, op.op3);
        // The place that the object was fetched from could move as soon as a warning's handler runs.
        if (held_[0].is_indirect() && (about.traits & trait::WritesProperty) != 0) unwrap(held_[0]);
    }

    OperandKind kind(int number) const { return number == 1 ? op.kind1 : number == 2 ? op.kind2 : op.kind3; }
    bool has(int number) const { return kind(number) != OperandKind::None; }
    // The operand as it stands, not taken over: for those that the opcode only peeks at.
    Value& raw(int number) const {
        const int32_t offset = offset_of(number);
        return kind(number) == OperandKind::Const ? const_cast<Value&>(op.constant(offset))
                                                  : slot_at(&frame, offset);
    }

    // The operand's value, held until the step ends; the handler may move from it. An undefined variable
    // gives null, and a warning unless read quietly.
    [[gnu::always_inline]] Value& read(int number) {
        Value& value = hold(number);
        if (is_wrapped(value)) unwrap_or_warn(number);
        return value;
    }
    [[gnu::always_inline]] Value& read_quietly(int number) {
        Value& value = hold(number);
        if (is_wrapped(value)) unwrap(value);
        return value;
    }
    // As read_quietly(), for isset() and its kin, which do not overlook a missing $this.
    Value& read_container_quietly() { return kind(1) == OperandKind::This ? read(1) : read_quietly(1); }
    // Ends the step if the conversion throws, or the handler of its warning does.
    const String& read_string(int number);
    // What the operand writes to. It may be Undef or a reference.
    Value& place(int number);
    // The temporary as it was given, which may be a reference.
    Value& held(int number) { return held_[number - 1]; }
    // Takes over a temporary that the opcode consumes on some edges only.
    void consume(int number) {
        if (kind(number) == OperandKind::Temporary) take_over(number - 1, offset_of(number));
    }
    void warn_undefined(int number) const;

    // The class that the operand names, with PHP's errors.
    const Class& class_operand(int number);
    // Whether op1 means the same class each time, or is `static`, which a cache is checked against.
    bool has_cacheable_class() const { return kind(1) == OperandKind::Const || kind(1) >= OperandKind::Self; }
    const Class* scope() const { return frame.function->scope; }
    bool is_strict() const { return frame.function->declaration.strict_types; }

    void set_result(Value value) { result_ = std::move(value); }
    void jump() {
        if (op.target <= 0) check_interrupt();
        next_ = op.jump_target();
        has_jumped_ = true;
    }
    // For a handler that has dealt with the result, and may have changed Core::frame.
    void continue_at(const Instruction* next) {
        next_ = next;
        is_done_ = true;
    }
    // Releases the operands now, and throws what their destructors do.
    void release_operands();
    // Stores the result, and returns the next instruction, which is kUnwind if anything is pending.
    const Instruction* finish();

    Frame& frame;
    const Instruction& op;

private:
    int32_t offset_of(int number) const { return number == 1 ? op.op1 : number == 2 ? op.op2 : op.op3; }
    [[gnu::always_inline]] void take_over(size_t index, int32_t offset) {
        held_[index].set_bits(slot_at(&frame, offset));
        is_held_[index] = true;
    }
    [[gnu::always_inline]] Value& hold(int number) {
        Value& value = held_[number - 1];
        if (!is_held_[number - 1] && has(number)) {
            is_held_[number - 1] = true;
            value.set_bits(raw(number));
            if (value.is_counted()) value.as_cell().retain();
        }
        return value;
    }
    static bool is_wrapped(const Value& value) {
        return (mask_of(value.type()) & (may_be::kUndef | may_be::kReference | mask_of(Type::Indirect))) != 0;
    }
    static void unwrap(Value& value);
    void unwrap_or_warn(int number);
    void drop_operands() noexcept;

    std::array<Value, 3> held_;
    std::array<bool, 3> is_held_{};
    Value result_;
    const Instruction* next_;
    bool has_jumped_ = false;
    bool is_done_ = false;
};

// Tells whether the handler of a warning has left the step as the last holder of an operand.
class DropWatch {
public:
    explicit DropWatch(const Value& operand) : operand_(operand), was_shared_(is_shared()) {}

    bool is_dropped() const { return was_shared_ && !is_shared(); }

private:
    bool is_shared() const { return operand_.is_counted() && operand_.as_cell().is_shared(); }

    const Value& operand_;
    bool was_shared_;
};

// Stores as `=` does, through a reference if `place` is one. Returns what was stored.
Value assign_to(Value& place, Value value, bool strict_types);

} // namespace calf
