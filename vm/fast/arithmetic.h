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
    return right != 0 && sink(left / right);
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

template <Variant V>
struct ToResult {
    Registers& r;
    CALF_HANDLER bool operator()(auto number) const { return produce<V>(r, number); }
};

struct ToPlace {
    Value& place;
    CALF_HANDLER bool operator()(auto number) const {
        place.initialize(number);
        return true;
    }
};

// The same as the handler, for operands that are references. Out of line, to keep the handlers short.
template <Opcode Operation>
[[gnu::noinline]] bool compute_through_references(const Value& left, const Value& right, Value& result) {
    return compute<Operation>(left.deref(), right.deref(), ToPlace{result});
}

template <Variant V>
CALF_HANDLER bool arithmetic(Registers& r) {
    if (compute<V.opcode>(op1<V>(r).value, op2<V>(r).value, ToResult<V>{r})) [[likely]] {
        return true;
    }
    return compute_through_references<V.opcode>(op1<V>(r).value, op2<V>(r).value, r.result()) && r.advance();
}

// `.=` on a string that `place` holds. Declines if the tail is not a string or an int.
bool append_to_string(Value& place, const Value& tail);

// The compound assignments that keep a value's type, so that they suit typed properties too.
template <Shape S>
CALF_HANDLER bool update_in_place(Registers& r, Value& place, Input<S> operand) {
    const Value& right = operand.get();
    const auto operation = static_cast<Opcode>(r.pc->extended);
    if (r.pc->has_result()) return false;
    if (place.is_float() || (place.is_int() && right.is_int())) {
        if (operation == Opcode::ADD) return compute<Opcode::ADD>(place, right, ToPlace{place});
        if (operation == Opcode::SUB) return compute<Opcode::SUB>(place, right, ToPlace{place});
        return operation == Opcode::MUL && compute<Opcode::MUL>(place, right, ToPlace{place});
    }
    if (operation != Opcode::CONCAT || !place.is_string()) return false;
    r.save();
    if (!append_to_string(place, right)) return false;
    operand.drop();
    return true;
}

template <Variant V>
CALF_HANDLER bool assign_op(Registers& r) {
    Value* place = place1<V>(r);
    if (place == nullptr) return false;
    if constexpr (V.operation == Opcode::CONCAT) {
        return update_in_place(r, *place, op2<V>(r)) && r.advance();
    } else {
        return !r.pc->has_result() && compute<V.operation>(*place, op2<V>(r).get(), ToPlace{*place}) &&
               r.advance();
    }
}

CALF_HANDLER bool step_int(Registers& r, Value& place, Opcode step) {
    const bool is_increment = step == Opcode::PRE_INC || step == Opcode::POST_INC;
    const int64_t before = place.as_int();
    int64_t after = 0;
    if (!place.is_int() || __builtin_add_overflow(before, is_increment ? 1 : -1, &after)) return false;
    place.initialize(after);
    if (r.pc->has_result())
        r.result().initialize(step == Opcode::PRE_INC || step == Opcode::PRE_DEC ? after : before);
    return r.advance();
}

template <Variant V>
CALF_HANDLER bool increment_or_decrement(Registers& r) {
    Value* place = place1<V>(r);
    return place != nullptr && step_int(r, *place, V.opcode);
}

} // namespace calf::fast
