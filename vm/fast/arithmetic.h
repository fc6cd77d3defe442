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
        if (right <= 0) return false;
        return left % right == 0 ? sink(left / right)
                                 : sink(static_cast<double>(left) / static_cast<double>(right));
    }
    if constexpr (Operation == MOD) return right > 0 && sink(left % right);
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
    if (compute<F.opcode>(op1<F>(r).value, op2<F>(r).value, ToResult<F>{r})) [[likely]] {
        return true;
    }
    if constexpr (F.types != Types{}) return false;
    return compute_quietly(F.opcode, op1<F>(r).any(), op2<F>(r).any(), r.result()) && r.advance();
}

// `.=` on a string that `place` holds. Drops the tail, or declines if it is not a string or an int.
bool append_to_string(Value& place, AnyInput tail);

// A compound assignment that keeps the type of what `place` holds, and so suits a typed property too.
// Drops the operand if it succeeds.
bool update_keeping_type(Opcode operation, Value& place, AnyInput operand);

// For a form that has no result. One that names its operation does the usual cases inline.
template <Form F, Shape S>
CALF_HANDLER bool update_in_place(Registers& r, Value& place, Input<S> operand) {
    const Value& right = operand.value;
    const auto operation = F.operation != Opcode::NOP ? F.operation : static_cast<Opcode>(r.pc->extended);
    if (operation == Opcode::CONCAT && place.is_string() && right.is_string()) {
        if (place.as<String>().append_in_place(right.as_string())) [[likely]] {
            operand.drop();
            return true;
        }
    } else if (place.is_float() || (place.is_int() && right.is_int())) {
        if constexpr (F.operation != Opcode::NOP) {
            if (F.operation != Opcode::CONCAT && compute<F.operation>(place, right, ToPlace{place}))
                return true;
            if (F.types != Types{} && F.operation != Opcode::CONCAT) return false;
        } else if (operation == Opcode::ADD && compute<Opcode::ADD>(place, right, ToPlace{place})) {
            return true;
        }
    }
    r.save();
    return update_keeping_type(operation, place, operand.any());
}

template <Form F>
CALF_HANDLER bool assign_op(Registers& r) {
    Value* place = place1<F>(r);
    return place != nullptr && update_in_place<F>(r, *place, op2<F>(r)) && r.advance();
}

template <Form F>
CALF_HANDLER bool step_int(Registers& r, Value& place, Opcode step) {
    const bool is_increment = step == Opcode::PRE_INC || step == Opcode::POST_INC;
    const int64_t before = place.as_int();
    int64_t after = 0;
    if (!place.is_int() || __builtin_add_overflow(before, is_increment ? 1 : -1, &after)) return false;
    place.replace_int(after);
    if (has_result<F>(r))
        r.result().initialize(step == Opcode::PRE_INC || step == Opcode::PRE_DEC ? after : before);
    return r.advance();
}

template <Form F>
CALF_HANDLER bool increment_or_decrement(Registers& r) {
    Value* place = place1<F>(r);
    return place != nullptr && step_int<F>(r, *place, F.opcode);
}

} // namespace calf::fast
