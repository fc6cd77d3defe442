// The cases of arithmetic and comparison that are too big, or too rare, to repeat in each handler.

#include "runtime/operations/operators.h"
#include "vm/fast/comparisons.h"

namespace calf::fast {
namespace {

template <typename Test>
[[gnu::always_inline]] inline Answer test_and_drop(AnyInput left, AnyInput right, Test test) {
    if (left.value.is_undef() || right.value.is_undef() || !left.drops_quietly() || !right.drops_quietly()) {
        return Answer::Unknown;
    }
    // Two temporaries can hold the last two counts on one value.
    if (left.is_owned() && right.is_owned() && left.value.type() > Type::String &&
        left.value.as_cell().refcount == 2) {
        return Answer::Unknown;
    }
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

// Null where the operator would warn or throw.
Value compute_numbers(Opcode operation, const Value& left, const Value& right) {
    Value result;
    const ToPlace sink{result};
    // clang-format off
    switch (operation) {
    case Opcode::ADD: return add(left, right);
    case Opcode::SUB: return subtract(left, right);
    case Opcode::MUL: return multiply(left, right);
    case Opcode::POW: return to_float(left) == 0 ? Value() : power(left, right);
    case Opcode::DIV: compute<Opcode::DIV>(left, right, sink); break;
    case Opcode::MOD: compute<Opcode::MOD>(left, right, sink); break;
    case Opcode::SL: compute<Opcode::SL>(left, right, sink); break;
    case Opcode::SR: compute<Opcode::SR>(left, right, sink); break;
    case Opcode::BW_OR: compute<Opcode::BW_OR>(left, right, sink); break;
    case Opcode::BW_AND: compute<Opcode::BW_AND>(left, right, sink); break;
    case Opcode::BW_XOR: compute<Opcode::BW_XOR>(left, right, sink); break;
    default: break;
    }
    // clang-format on
    return result;
}

Value compute_values(Opcode operation, const Value& left, const Value& right) {
    const bool works_on_bytes = has_trait(operation, trait::Bitwise) && left.is_string() && right.is_string();
    const Value first = quiet_number(left);
    const Value second = quiet_number(right);
    if (works_on_bytes || first.is_null() || second.is_null()) return {};
    return compute_numbers(operation, first, second);
}

} // namespace

Answer test_identical(AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [](const Value& first, const Value& second) {
        if (first.type() != second.type()) return Answer::No;
        if (first.is_string()) return Answer{first.as_string().equals(second.as_string())};
        if (first.is_object()) return Answer{&first.as_object() == &second.as_object()};
        if (!first.is_array()) return Answer{strictly_equal(first, second)};
        if (first.peek_array().size() != second.peek_array().size()) return Answer::No;
        return first.peek_array().is_empty() ? Answer::Yes : Answer::Unknown;
    });
}

Answer test_equal(AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [](const Value& first, const Value& second) {
        if (first.type() > Type::String || second.type() > Type::String) return Answer::Unknown;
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

bool update_keeping_type(Opcode operation, Value& place, AnyInput operand) {
    if (operation == Opcode::CONCAT) return append_to_string(place, operand);
    Value number = compute_values(operation, place, operand.get());
    if (number.is_null() || number.type() != place.type()) return false;
    place.initialize(std::move(number));
    operand.drop();
    return true;
}

} // namespace calf::fast
