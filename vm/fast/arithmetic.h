#pragma once

#include <cstdint>

#include "vm/fast/registers.h"

namespace calf::fast {

template <Opcode Operation>
inline constexpr bool kTakesFloats = Operation == Opcode::ADD || Operation == Opcode::SUB ||
                                     Operation == Opcode::MUL || Operation == Opcode::DIV;

template <Opcode Operation, typename Sink>
CALF_HANDLER bool compute_floats(double left, double right, Sink sink) {
    if constexpr (Operation == Opcode::ADD) return sink(left + right);
    if constexpr (Operation == Opcode::SUB) return sink(left - right);
    if constexpr (Operation == Opcode::MUL) return sink(left * right);
    return Operation == Opcode::DIV && right != 0 && sink(left / right);
}

template <Opcode Operation, typename Sink>
CALF_HANDLER bool compute_ints(int64_t left, int64_t right, Sink sink) {
    using enum Opcode;
    int64_t result = 0;
    if constexpr (Operation == ADD) return !__builtin_add_overflow(left, right, &result) && sink(result);
    if constexpr (Operation == SUB) return !__builtin_sub_overflow(left, right, &result) && sink(result);
    if constexpr (Operation == MUL) return !__builtin_mul_overflow(left, right, &result) && sink(result);
    if constexpr (Operation == DIV) {
        if (right == 0 || right == -1) return false;
        return left % right == 0 ? sink(left / right)
                                 : sink(static_cast<double>(left) / static_cast<double>(right));
    }
    if constexpr (Operation == MOD) {
        if (right <= 0) return right < -1 && sink(left % right);
        const bool needs_no_division = left >= 0 && (right & (right - 1)) == 0;
        return sink(needs_no_division ? left & (right - 1) : left % right);
    }
    if constexpr (Operation == POW) return right == 2 && compute_ints<MUL>(left, left, sink);
    if constexpr (Operation == SPACESHIP) return sink(int{left > right} - int{left < right});
    if constexpr (Operation == SL) return static_cast<uint64_t>(right) < 64 && sink(left << right);
    if constexpr (Operation == SR) return static_cast<uint64_t>(right) < 64 && sink(left >> right);
    if constexpr (Operation == BW_OR) return sink(left | right);
    if constexpr (Operation == BW_AND) return sink(left & right);
    if constexpr (Operation == BW_XOR) return sink(left ^ right);
    return false;
}

// Hands `sink` the result, or declines: on other types, on overflow, and where PHP would throw.
template <Opcode Operation, typename Sink>
CALF_HANDLER bool compute(const Value& left, const Value& right, Sink sink) {
    if (left.is_int()) [[likely]] {
        if (right.is_int()) [[likely]] {
            return compute_ints<Operation>(left.as_int(), right.as_int(), sink);
        }
        if constexpr (kTakesFloats<Operation>) {
            if (right.is_float()) {
                return compute_floats<Operation>(static_cast<double>(left.as_int()), right.as_float(), sink);
            }
        }
    } else if constexpr (kTakesFloats<Operation>) {
        if (left.is_float() && right.is_float()) [[likely]] {
            return compute_floats<Operation>(left.as_float(), right.as_float(), sink);
        }
        if (left.is_float() && right.is_int()) {
            return compute_floats<Operation>(left.as_float(), static_cast<double>(right.as_int()), sink);
        }
    }
    return false;
}

template <Form F>
struct ToResult {
    Registers& r;
    CALF_HANDLER bool operator()(auto number) const { return produce<F>(r, number); }
};

struct ToPlace {
    Value& place;
    CALF_HANDLER bool operator()(auto number) const {
        place.initialize(number);
        return true;
    }
};

// Any binary operator on numbers, numeric strings and references to them, where it neither warns nor throws.
// Drops the operands if it succeeds.
bool compute_quietly(Opcode operation, AnyInput left, AnyInput right, Value& result);

template <Form F>
CALF_HANDLER bool arithmetic(Registers& r) {
    if (compute<F.opcode>(op1<F>(r).get(), op2<F>(r).get(), ToResult<F>{r})) [[likely]] {
        return true;
    }
    if constexpr (F.types != Types{}) return false;
    return compute_quietly(F.opcode, op1<F>(r).any(), op2<F>(r).any(), r.result()) && r.advance();
}

template <Form F>
CALF_HANDLER bool bitwise_not(Registers& r) {
    return op1<F>(r).get().is_int() && produce<F>(r, ~op1<F>(r).get().as_int());
}

// `.=` on a string that `place` holds. Drops the tail, or declines if converting it could warn.
bool append_to_string(Value& place, AnyInput tail);

// A compound assignment whose result the place accepts as it is. Drops the operand if it succeeds.
bool update_quietly(Opcode operation, Place place, AnyInput operand);

// A form that names its operation does the usual cases inline.
template <Form F, Shape S>
CALF_HANDLER bool update_in_place(Registers& r, Place place, Input<S> operand) {
    if (place.value == nullptr) return false;
    Value& left = *place.value;
    const Value& right = operand.value;
    const auto operation = F.operation != Opcode::NOP ? F.operation : static_cast<Opcode>(r.pc->extended);
    if (operation == Opcode::CONCAT && left.is_string() && right.is_string()) {
        if (left.as<String>().append_in_place(right.as_string())) [[likely]] {
            operand.drop_scalar();
            return true;
        }
    } else if (left.is_float() || (left.is_int() && right.is_int())) {
        if constexpr (F.operation != Opcode::NOP) {
            if (F.operation != Opcode::CONCAT && compute<F.operation>(left, right, ToPlace{left}))
                return true;
            if (F.types != Types{} && F.operation != Opcode::CONCAT) return false;
        } else if (operation == Opcode::ADD && compute<Opcode::ADD>(left, right, ToPlace{left})) {
            return true;
        }
    }
    r.save();
    return update_quietly(operation, place, operand.any());
}

template <Form F>
CALF_HANDLER bool assign_op(Registers& r) {
    const Place place = place1<F>(r);
    return update_in_place<F>(r, place, op2<F>(r)) && give_changed_and_advance<F>(r, *place.value);
}

template <Form F, typename Number>
CALF_HANDLER bool finish_step(Registers& r, Opcode step, Number before, Number after) {
    if (has_result<F>(r))
        r.result().initialize(step == Opcode::PRE_INC || step == Opcode::PRE_DEC ? after : before);
    return r.advance();
}

template <Form F>
CALF_HANDLER bool step_number(Registers& r, Value* place, Opcode step) {
    if (place == nullptr) return false;
    const int change = step == Opcode::PRE_INC || step == Opcode::POST_INC ? 1 : -1;
    if (place->is_int()) [[likely]] {
        const int64_t before = place->as_int();
        int64_t after = 0;
        if (__builtin_add_overflow(before, change, &after)) return false;
        place->replace_int(after);
        return finish_step<F>(r, step, before, after);
    }
    if (!place->is_float()) return false;
    const double before = place->as_float();
    place->initialize(before + change);
    return finish_step<F>(r, step, before, before + change);
}

} // namespace calf::fast
