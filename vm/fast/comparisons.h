#pragma once

#include "runtime/operations/comparison.h"
#include "vm/fast/arithmetic.h"
#include "vm/site_caches.h"

namespace calf::fast {

template <Opcode Comparison, typename Number>
CALF_HANDLER bool holds(Number left, Number right) {
    if constexpr (Comparison == Opcode::IS_SMALLER) return left < right;
    return left <= right;
}

CALF_HANDLER double as_real(const Value& number) {
    return number.is_float() ? number.as_float() : static_cast<double>(number.as_int());
}

CALF_HANDLER bool is_one_byte(const Value& value) {
    return value.is_string() && value.as_string().size() == 1;
}

CALF_HANDLER unsigned char first_byte(const Value& text) {
    return static_cast<unsigned char>(text.as_string().data()[0]);
}

// Each answers only where that can neither warn nor run PHP code, and then drops the operands.
Answer test_identical(AnyInput left, AnyInput right);
Answer test_equal(AnyInput left, AnyInput right);
Answer test_order(Opcode comparison, AnyInput left, AnyInput right);
bool compare_quietly(AnyInput left, AnyInput right, Value& result);

template <Form F>
CALF_HANDLER bool order(Registers& r) {
    const Value& left = op1<F>(r).get();
    const Value& right = op2<F>(r).get();
    if (left.is_int() && right.is_int()) [[likely]] {
        return decide<F>(r, holds<F.opcode>(left.as_int(), right.as_int()));
    }
    if (left.is_number() && right.is_number())
        return decide<F>(r, holds<F.opcode>(as_real(left), as_real(right)));
    // Two digits are in the same order as numbers and as text.
    if (is_one_byte(left) && is_one_byte(right)) {
        const bool is_in_order = holds<F.opcode>(first_byte(left), first_byte(right));
        op1<F>(r).drop_scalar();
        op2<F>(r).drop_scalar();
        return decide<F>(r, is_in_order);
    }
    const Answer answer = test_order(F.opcode, op1<F>(r).any(), op2<F>(r).any());
    return answer != Answer::Unknown && decide<F>(r, answer == Answer::Yes);
}

template <bool IsStrict>
CALF_HANDLER Answer equal_at_a_glance(const Value& left, const Value& right) {
    if (left.is_int() && right.is_int()) return Answer{left.as_int() == right.as_int()};
    if (left.is_string() && right.is_string()) {
        const bool is_text =
            IsStrict || !may_be_numeric(left.as_string()) || !may_be_numeric(right.as_string());
        return is_text ? Answer{left.as_string().equals(right.as_string())} : Answer::Unknown;
    }
    if (left.is_object() && right.is_object()) {
        if (&left.as_object() == &right.as_object()) return Answer::Yes;
        return IsStrict || left.as_object().cls().kind == ClassKind::Enum ? Answer::No : Answer::Unknown;
    }
    if (!IsStrict && left.is_number() && right.is_number()) return Answer{as_real(left) == as_real(right)};
    if (!IsStrict || left.is_undef() || right.is_undef()) return Answer::Unknown;
    if (left.type() != right.type()) return Answer::No;
    return left.type() <= Type::True ? Answer::Yes : Answer::Unknown;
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

    Answer answer = equal_at_a_glance<kIsStrict>(left.get(), right.get());
    if (answer != Answer::Unknown && left.value.type() <= Type::String && right.value.type() <= Type::String)
        [[likely]] {
        left.drop_scalar();
        right.drop_scalar();
    } else if (answer != Answer::Unknown && both_drop_quietly(left, right)) {
        left.drop();
        right.drop();
    } else {
        answer = kIsStrict ? test_identical(left.any(), right.any()) : test_equal(left.any(), right.any());
        if (answer == Answer::Unknown) return false;
    }
    return decide<F>(r, (answer == Answer::Yes) != kIsNegated);
}

template <Form F>
CALF_HANDLER bool spaceship(Registers& r) {
    if (compute<F.opcode>(op1<F>(r).get(), op2<F>(r).get(), ToResult<F>{r})) return true;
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

// The loaded class that a variable names, or whose instance it holds. Null for anything else.
const Class* class_named_by(const Value& value);

// A class that is not loaded has no instances. The general handler caches `self` and `parent`.
template <Form F>
CALF_HANDLER bool instance_of(Registers& r) {
    const auto operand = op1<F>(r);
    const Value& value = operand.get();
    const Class* wanted = r.pc->cache.cls;
    if (value.is_undef() || !operand.drops_quietly()) return false;
    if (wanted == nullptr) [[unlikely]] {
        r.save();
        if (r.pc->kind2 != OperandKind::Const) {
            wanted = r.pc->kind2 == OperandKind::Variable ? class_named_by(r.slot(r.pc->op2)) : nullptr;
            if (wanted == nullptr) return false;
        } else if (value.is_object()) {
            wanted = r.pc->cache.cls = class_named_by(r.pc->constant(r.pc->op2));
        }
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
