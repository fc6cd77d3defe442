#pragma once

#include "runtime/classes/class_table.h"
#include "runtime/operations/comparison.h"
#include "vm/fast/arithmetic.h"
#include "vm/site_caches.h"

namespace calf::fast {

template <Opcode Comparison, typename Number>
CALF_HANDLER bool holds(Number left, Number right) {
    if constexpr (Comparison == Opcode::IS_SMALLER) return left < right;
    return left <= right;
}

// Each answers only where that can neither warn nor run PHP code, and then drops the operands.
Answer test_identical(AnyInput left, AnyInput right);
Answer test_equal(AnyInput left, AnyInput right);
Answer test_order(Opcode comparison, AnyInput left, AnyInput right);
bool compare_quietly(AnyInput left, AnyInput right, Value& result);

template <Form F>
CALF_HANDLER bool order(Registers& r) {
    const Value& left = op1<F>(r).value;
    const Value& right = op2<F>(r).value;
    if (left.is_int() && right.is_int()) [[likely]] {
        return decide<F>(r, holds<F.opcode>(left.as_int(), right.as_int()));
    }
    if (left.is_float() && right.is_float())
        return decide<F>(r, holds<F.opcode>(left.as_float(), right.as_float()));
    const Answer answer = test_order(F.opcode, op1<F>(r).any(), op2<F>(r).any());
    return answer != Answer::Unknown && decide<F>(r, answer == Answer::Yes);
}

// Answers only for scalars, which can be dropped with no further care.
template <bool IsStrict>
CALF_HANDLER Answer equal_at_a_glance(const Value& left, const Value& right) {
    if (left.is_int() && right.is_int()) return Answer{left.as_int() == right.as_int()};
    if (left.is_string() && right.is_string()) {
        const bool is_text =
            IsStrict || !may_be_numeric(left.as_string()) || !may_be_numeric(right.as_string());
        return is_text ? Answer{left.as_string().equals(right.as_string())} : Answer::Unknown;
    }
    const bool are_scalars = left.type() <= Type::String && right.type() <= Type::String;
    const bool differ = left.type() != right.type() && !left.is_undef() && !right.is_undef();
    return IsStrict && are_scalars && differ ? Answer::No : Answer::Unknown;
}

template <Form F>
CALF_HANDLER bool equality(Registers& r) {
    using enum Opcode;
    constexpr bool kIsStrict =
        F.opcode == IS_IDENTICAL || F.opcode == IS_NOT_IDENTICAL || F.opcode == CASE_STRICT;
    constexpr bool kIsNegated = F.opcode == IS_NOT_IDENTICAL || F.opcode == IS_NOT_EQUAL;
    constexpr bool kKeepsLeft = F.opcode == CASE || F.opcode == CASE_STRICT;
    const Input<kKeepsLeft ? Shape::Unowned : F.op1> left{op1<F>(r).value, r.pc->kind1};
    const auto right = op2<F>(r);

    Answer answer = equal_at_a_glance<kIsStrict>(left.value, right.value);
    if (answer != Answer::Unknown) [[likely]] {
        left.drop_scalar();
        right.drop_scalar();
    } else {
        answer = kIsStrict ? test_identical(left.any(), right.any()) : test_equal(left.any(), right.any());
        if (answer == Answer::Unknown) return false;
    }
    return decide<F>(r, (answer == Answer::Yes) != kIsNegated);
}

template <Form F>
CALF_HANDLER bool spaceship(Registers& r) {
    if (compute<F.opcode>(op1<F>(r).value, op2<F>(r).value, ToResult<F>{r})) return true;
    return compare_quietly(op1<F>(r).any(), op2<F>(r).any(), r.result()) && r.advance();
}

template <Form F>
CALF_HANDLER bool type_check(Registers& r) {
    const auto operand = op1<F>(r);
    const Type type = operand.get().type();
    if (type == Type::Undef || type == Type::Resource || !operand.drops_quietly()) return false;
    operand.drop();
    return decide<F>(r, (r.pc->extended & mask_of(type)) != 0);
}

// A class that is not loaded has no instances. The general handler caches `self` and `parent`.
template <Form F>
CALF_HANDLER bool instance_of(Registers& r) {
    const auto operand = op1<F>(r);
    const Value& value = operand.get();
    const Class*& wanted = r.pc->cache.cls;
    if (value.is_undef() || !operand.drops_quietly()) return false;
    if (wanted == nullptr) [[unlikely]] {
        if (r.pc->kind2 != OperandKind::Const) return false;
        r.save();
        if (value.is_object()) wanted = find_class(r.pc->constant(r.pc->op2).as_string());
    }
    const bool is_instance =
        value.is_object() && wanted != nullptr && value.as_object().cls().is_subtype_of(*wanted);
    operand.drop();
    return decide<F>(r, is_instance);
}

template <Form F>
CALF_HANDLER bool isset_variable(Registers& r) {
    const Answer answer = quiet_presence(*r.pc, &op1<F>(r).value);
    return answer != Answer::Unknown && decide<F>(r, answer == Answer::Yes);
}

} // namespace calf::fast
