#pragma once

#include "runtime/operations/comparison.h"
#include "vm/fast/registers.h"
#include "vm/site_caches.h"

namespace calf::fast {

enum class Answer : uint8_t { No, Yes, Unknown };

template <Opcode Comparison, typename Number>
CALF_HANDLER bool holds(Number left, Number right) {
    if constexpr (Comparison == Opcode::IS_SMALLER) return left < right;
    return left <= right;
}

template <Opcode Comparison>
[[gnu::noinline]] Answer order_mixed_numbers(const Value& left, const Value& right) {
    const auto is_number = [](const Value& value) { return value.is_int() || value.is_float(); };
    if (!is_number(left) || !is_number(right)) return Answer::Unknown;
    if (left.is_int() && right.is_int()) return Answer{holds<Comparison>(left.as_int(), right.as_int())};
    return Answer{holds<Comparison>(to_float(left), to_float(right))};
}

template <Variant V>
CALF_HANDLER bool order(Registers& r) {
    const Value& left = op1<V>(r).value;
    const Value& right = op2<V>(r).value;
    if (left.is_int() && right.is_int()) [[likely]] {
        return decide<V>(r, holds<V.opcode>(left.as_int(), right.as_int()));
    }
    if (left.is_float() && right.is_float())
        return decide<V>(r, holds<V.opcode>(left.as_float(), right.as_float()));
    const Answer answer = order_mixed_numbers<V.opcode>(left.deref(), right.deref());
    return answer != Answer::Unknown && decide<V>(r, answer == Answer::Yes);
}

// Each answers only where that can neither warn nor run PHP code. Then it drops the instruction's operands.
Answer test_identical(const Instruction& op, const Value& left, const Value& right);
Answer test_equal(const Instruction& op, const Value& left, const Value& right);

// Answers only for scalars, which can be dropped with no further care.
CALF_HANDLER Answer identical_at_a_glance(const Value& left, const Value& right) {
    if (left.type() > Type::String || right.type() > Type::String) return Answer::Unknown;
    if (left.type() != right.type())
        return left.is_undef() || right.is_undef() ? Answer::Unknown : Answer::No;
    if (!left.is_string()) return Answer::Unknown;
    const String& first = left.as_string();
    const String& second = right.as_string();
    if (&first == &second) return Answer::Yes;
    return first.size() != second.size() || first.data()[0] != second.data()[0] ? Answer::No
                                                                                : Answer::Unknown;
}

template <Variant V>
CALF_HANDLER bool equality(Registers& r) {
    using enum Opcode;
    constexpr bool kIsStrict =
        V.opcode == IS_IDENTICAL || V.opcode == IS_NOT_IDENTICAL || V.opcode == CASE_STRICT;
    constexpr bool kIsNegated = V.opcode == IS_NOT_IDENTICAL || V.opcode == IS_NOT_EQUAL;
    const Value& left = op1<V>(r).value;
    const Value& right = op2<V>(r).value;
    if (left.is_int() && right.is_int()) return decide<V>(r, (left.as_int() == right.as_int()) != kIsNegated);

    if constexpr (kIsStrict) {
        const Answer quick = identical_at_a_glance(left, right);
        if (quick != Answer::Unknown) {
            if constexpr (V.opcode != CASE_STRICT) op1<V>(r).drop();
            op2<V>(r).drop();
            return decide<V>(r, (quick == Answer::Yes) != kIsNegated);
        }
    }
    const Answer answer = kIsStrict ? test_identical(*r.pc, left, right) : test_equal(*r.pc, left, right);
    return answer != Answer::Unknown && decide<V>(r, (answer == Answer::Yes) != kIsNegated);
}

template <Variant V>
CALF_HANDLER bool spaceship(Registers& r) {
    const Value& left = op1<V>(r).value;
    const Value& right = op2<V>(r).value;
    if (!left.is_int() || !right.is_int()) return false;
    return produce<V>(r, int{left.as_int() > right.as_int()} - int{left.as_int() < right.as_int()});
}

template <Variant V>
CALF_HANDLER bool type_check(Registers& r) {
    const auto operand = op1<V>(r);
    const Type type = operand.get().type();
    if (type == Type::Undef || type == Type::Resource || !operand.drops_quietly()) return false;
    operand.drop();
    return decide<V>(r, (r.pc->extended & mask_of(type)) != 0);
}

// The general handler caches the class once it exists.
template <Variant V>
CALF_HANDLER bool instance_of(Registers& r) {
    const auto operand = op1<V>(r);
    const Value& value = operand.get();
    const Class* wanted = r.pc->cache.cls;
    if (value.is_undef() || !operand.drops_quietly()) return false;
    if (wanted == nullptr && (value.is_object() || r.pc->kind2 != OperandKind::Const)) return false;
    const bool is_instance = value.is_object() && value.as_object().cls().is_subtype_of(*wanted);
    operand.drop();
    return decide<V>(r, is_instance);
}

// isset() or empty() of what a lookup found, which may be null.
CALF_HANDLER bool test_presence(const Instruction& op, const Value* found) {
    if (op.has(kEmpty)) return found == nullptr || !is_truthy(found->deref());
    return found != nullptr && found->deref().is_set();
}

template <Variant V>
CALF_HANDLER bool isset_variable(Registers& r) {
    return decide<V>(r, test_presence(*r.pc, &op1<V>(r).value));
}

} // namespace calf::fast
