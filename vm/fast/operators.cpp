// The cases of arithmetic and comparison that are too big, or too rare, to repeat in each handler.

#include "runtime/operations/operators.h"
#include "vm/fast/comparisons.h"

namespace calf::fast {
namespace {

template <typename Test>
[[gnu::always_inline]] inline Answer test_and_drop(AnyInput left, AnyInput right, Test test) {
    if (left.value.is_undef() || right.value.is_undef() || !both_drop_quietly(left, right))
        return Answer::Unknown;
    const Answer answer = test(left.get(), right.get());
    if (answer == Answer::Unknown) return answer;
    left.drop();
    right.drop();
    return answer;
}

bool is_scalar(const Value& value) {
    return !value.is_undef() && value.type() <= Type::String;
}

// An int or a float, or else null.
Value quiet_number(const Value& value) {
    if (value.is_number()) return value;
    if (value.is_bool()) return int{value.is_true()};
    return value.is_string() ? parse_numeric(value.as_string()) : Value();
}

// Where it neither overflows nor throws.
[[gnu::always_inline]] inline bool compute_plainly(Opcode operation, const Value& left, const Value& right,
                                                   ToPlace sink) {
    // clang-format off
    switch (operation) {
    case Opcode::ADD: return compute<Opcode::ADD>(left, right, sink);
    case Opcode::SUB: return compute<Opcode::SUB>(left, right, sink);
    case Opcode::MUL: return compute<Opcode::MUL>(left, right, sink);
    case Opcode::DIV: return compute<Opcode::DIV>(left, right, sink);
    case Opcode::MOD: return compute<Opcode::MOD>(left, right, sink);
    case Opcode::SL: return compute<Opcode::SL>(left, right, sink);
    case Opcode::SR: return compute<Opcode::SR>(left, right, sink);
    case Opcode::BW_OR: return compute<Opcode::BW_OR>(left, right, sink);
    case Opcode::BW_AND: return compute<Opcode::BW_AND>(left, right, sink);
    case Opcode::BW_XOR: return compute<Opcode::BW_XOR>(left, right, sink);
    default: return false;
    }
    // clang-format on
}

// Null where the operator would warn or throw.
Value compute_numbers(Opcode operation, const Value& left, const Value& right) {
    Value result;
    if (compute_plainly(operation, left, right, {result})) return result;
    if (operation == Opcode::ADD) return add(left, right);
    if (operation == Opcode::SUB) return subtract(left, right);
    if (operation == Opcode::MUL) return multiply(left, right);
    return operation == Opcode::POW && to_float(left) != 0 ? power(left, right) : Value();
}

Value compute_others(Opcode operation, const Value& left, const Value& right) {
    const bool works_on_bytes = has_trait(operation, trait::Bitwise) && left.is_string() && right.is_string();
    const Value first = quiet_number(left);
    const Value second = quiet_number(right);
    if (works_on_bytes || first.is_null() || second.is_null()) return {};
    return compute_numbers(operation, first, second);
}

[[gnu::always_inline]] inline Value compute_values(Opcode operation, const Value& left, const Value& right) {
    Value result;
    return compute_plainly(operation, left, right, {result}) ? std::move(result)
                                                             : compute_others(operation, left, right);
}

// An array or a plain object is compared with null or a bool by its truth.
Answer equals_by_truth(const Value& container, const Value& other) {
    if (other.type() > Type::True ||
        (container.is_object() && container.as_object().native_state() != nullptr))
        return Answer::Unknown;
    return Answer{to_bool(container) == other.is_true()};
}

} // namespace

Answer test_identical(AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [](const Value& first, const Value& second) {
        if (!first.is_array() || !second.is_array()) return Answer{strictly_equal(first, second)};
        if (first.peek_array().size() != second.peek_array().size()) return Answer::No;
        return first.peek_array().is_empty() ? Answer::Yes : Answer::Unknown;
    });
}

Answer test_equal(AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [](const Value& first, const Value& second) {
        if (first.type() > Type::String) return equals_by_truth(first, second);
        if (second.type() > Type::String) return equals_by_truth(second, first);
        return Answer{loosely_equal(first, second)};
    });
}

Answer test_order(Opcode comparison, AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [comparison](const Value& first, const Value& second) {
        if (!is_scalar(first) || !is_scalar(second)) return Answer::Unknown;
        const int order = compare(first, second);
        return Answer{comparison == Opcode::IS_SMALLER ? order < 0 : order <= 0};
    });
}

bool compare_quietly(AnyInput left, AnyInput right, Value& result) {
    if (!is_scalar(left.get()) || !is_scalar(right.get())) return false;
    const int order = compare(left.get(), right.get());
    left.drop();
    right.drop();
    result.initialize(order);
    return true;
}

bool compute_quietly(Opcode operation, AnyInput left, AnyInput right, Value& result) {
    Value number = compute_values(operation, left.get(), right.get());
    if (number.is_null()) return false;
    left.drop();
    right.drop();
    result.initialize(std::move(number));
    return true;
}

bool update_quietly(Opcode operation, Place place, AnyInput operand) {
    if (operation == Opcode::CONCAT) return append_to_string(*place.value, operand);
    Value number = compute_values(operation, *place.value, operand.get());
    if (number.is_null() || place.value->is_counted() || !place.admits(number)) return false;
    place.value->initialize(std::move(number));
    operand.drop();
    return true;
}

} // namespace calf::fast
