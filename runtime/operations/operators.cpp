#include "runtime/operations/operators.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "runtime/errors/errors.h"
#include "runtime/model/native_state.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/copy_observer.h"

namespace calf {
namespace {

constexpr int64_t kIntBits = 64;

[[noreturn]] void refuse_operands(const Value& left, std::string_view symbol, const Value& right) {
    check_pending(); // PHP adds no error to the one that an undefined operand's handler threw.
    throw_type_error("Unsupported operand types: {} {} {}", type_name(left), symbol, type_name(right));
}

// An int or a float; null if arithmetic refuses the operand.
Value numeric_operand(const Value& operand) {
    if (operand.is_number()) return operand;
    if (!operand.is_counted()) return operand.is_true() ? 1 : 0;
    if (operand.is_object()) return numeric_text_of(operand.as_object()) ? to_number(operand) : Value();
    if (!operand.is_string()) return {};
    NumericPrefix prefix = parse_numeric_prefix(operand.as_string());
    if (prefix.has_trailing_data) {
        warning("A non-numeric value encountered");
        check_pending();
    }
    return std::move(prefix.number);
}

std::optional<int64_t> integer_operand(const Value& operand) {
    if (operand.is_int()) return operand.as_int();
    if (operand.is_float()) {
        const double real = operand.as_float();
        const int64_t integer = float_to_int_checked(real);
        if (static_cast<double>(integer) != real) check_pending();
        return integer;
    }
    if (operand.is_object())
        return numeric_text_of(operand.as_object()) ? std::optional(to_int(operand)) : std::nullopt;
    const Value held = operand; // An error handler may overwrite the operand.
    const Value number = numeric_operand(held);
    if (number.is_null()) return std::nullopt;
    if (number.is_int()) return number.as_int();
    const int64_t integer = float_to_int_saturating(number.as_float());
    if (static_cast<double>(integer) != number.as_float()) {
        deprecated("Implicit conversion from float-string \"{}\" to int loses precision",
                   held.as_string().c_str());
        check_pending();
    }
    return integer;
}

StringRef text_operand(const Value& operand) {
    const bool is_array = operand.deref().is_array();
    StringRef text = to_string(operand);
    if (is_array) check_pending();
    return text;
}

// Nothing unless an operand is an object that has this operator.
std::optional<Value> overloaded(const Value& left, std::string_view symbol, const Value& right) {
    if (!left.deref().is_object() && !right.deref().is_object()) return std::nullopt;
    const Value held[] = {left.deref(), right.deref()}; // An error handler may overwrite the operands.
    for (const Value& operand : held) {
        NativeState* state = operand.is_object() ? operand.as_object().native_state() : nullptr;
        if (state == nullptr) continue;
        if (std::optional<Value> result = state->calculate(held[0], symbol, held[1])) return result;
    }
    return std::nullopt;
}

struct Numbers {
    Numbers(const Value& first, std::string_view symbol, const Value& second)
        : left(numeric_operand(first.deref())) {
        if (left.is_set()) right = numeric_operand(second.deref());
        if (right.is_null()) refuse_operands(first, symbol, second);
    }

    bool are_ints() const { return left.is_int() && right.is_int(); }
    double left_float() const { return widen(left); }
    double right_float() const { return widen(right); }
    static double widen(const Value& number) {
        return number.is_int() ? static_cast<double>(number.as_int()) : number.as_float();
    }

    Value left;
    Value right;
};

std::pair<int64_t, int64_t> integers(const Value& left, std::string_view symbol, const Value& right) {
    const std::optional<int64_t> first = integer_operand(left.deref());
    const std::optional<int64_t> second = first ? integer_operand(right.deref()) : std::nullopt;
    if (!second) refuse_operands(left, symbol, right);
    return {*first, *second};
}

std::pair<int64_t, int64_t> shift_operands(const Value& left, std::string_view symbol, const Value& right) {
    const auto operands = integers(left, symbol, right);
    if (operands.second < 0) throw_new("ArithmeticError", "Bit shift by negative number");
    return operands;
}

// By squaring. At the first overflow the rest is done in floats.
Value integer_power(int64_t base, int64_t exponent) {
    int64_t result = 1;
    while (exponent > 0) {
        const auto real_base = static_cast<double>(base);
        const auto real_result = static_cast<double>(result);
        if (exponent % 2 == 1) {
            --exponent;
            if (__builtin_mul_overflow(result, base, &result)) {
                return real_result * real_base * std::pow(real_base, static_cast<double>(exponent));
            }
        } else {
            exponent /= 2;
            if (__builtin_mul_overflow(base, base, &base)) {
                return real_result * std::pow(real_base * real_base, static_cast<double>(exponent));
            }
        }
    }
    return result;
}

// Two strings are combined byte by byte. Only `|` keeps the rest of the longer one.
template <typename Operation>
Value bitwise(const Value& left, std::string_view symbol, const Value& right, Operation operation) {
    if (!left.deref().is_string() || !right.deref().is_string()) {
        const auto [first, second] = integers(left, symbol, right);
        return operation(first, second);
    }
    std::string_view shorter = left.deref().as_string();
    std::string_view longer = right.deref().as_string();
    if (shorter.size() > longer.size()) std::swap(shorter, longer);
    StringRef result = String::uninitialized(symbol == "|" ? longer.size() : shorter.size());
    char* rest =
        std::transform(shorter.begin(), shorter.end(), longer.begin(), result->mutable_data(), operation);
    std::copy(longer.begin() + shorter.size(), longer.begin() + result->size(), rest);
    return result;
}

// For anything but a string.
Value step_counted(const Value& value, std::string_view symbol, std::string_view verb) {
    if (std::optional<Value> result = overloaded(value, symbol, 1)) return *result;
    const Value number = numeric_operand(value);
    if (number.is_null()) throw_type_error("Cannot {} {}", verb, type_name(value));
    return add(number, symbol == "+" ? 1 : -1);
}

void warn_of_idle_step(std::string_view step, const Value& value) {
    warning("{} on type {} has no effect, this will change in the next major version of PHP", step,
            type_name(value));
}

} // namespace

void add_missing_elements(Array& target, const Array& more) {
    if (more.size() > target.size()) note_rebuild(more, more.size());
    if (!target.is_packed() && more.size() > target.size())
        target.reserve(size_t{target.size()} + more.size());
    for (const auto [key, value] : more) {
        if (!target.contains(key)) target.set(key, value.deref_if_sole());
    }
}

Value add(const Value& left, const Value& right) {
    if (left.deref().is_array() && right.deref().is_array()) {
        const Array& more = right.deref().as_array();
        ArrayRef sum = left.deref().as_array();
        if (!more.is_empty()) add_missing_elements(Array::separate(sum), more);
        return sum;
    }
    if (std::optional<Value> result = overloaded(left, "+", right)) return *result;
    const Numbers numbers(left, "+", right);
    int64_t sum = 0;
    if (numbers.are_ints() && !__builtin_add_overflow(numbers.left.as_int(), numbers.right.as_int(), &sum)) {
        return sum;
    }
    return numbers.left_float() + numbers.right_float();
}

Value subtract(const Value& left, const Value& right) {
    if (std::optional<Value> result = overloaded(left, "-", right)) return *result;
    const Numbers numbers(left, "-", right);
    int64_t difference = 0;
    if (numbers.are_ints() &&
        !__builtin_sub_overflow(numbers.left.as_int(), numbers.right.as_int(), &difference)) {
        return difference;
    }
    return numbers.left_float() - numbers.right_float();
}

Value multiply(const Value& left, const Value& right) {
    if (std::optional<Value> result = overloaded(left, "*", right)) return *result;
    const Numbers numbers(left, "*", right);
    int64_t product = 0;
    if (numbers.are_ints() &&
        !__builtin_mul_overflow(numbers.left.as_int(), numbers.right.as_int(), &product)) {
        return product;
    }
    return numbers.left_float() * numbers.right_float();
}

Value divide(const Value& left, const Value& right) {
    if (std::optional<Value> result = overloaded(left, "/", right)) return *result;
    const Numbers numbers(left, "/", right);
    if (numbers.right_float() == 0) throw_new("DivisionByZeroError", "Division by zero");
    if (numbers.are_ints()) {
        const int64_t dividend = numbers.left.as_int();
        const int64_t divisor = numbers.right.as_int();
        const bool overflows = dividend == INT64_MIN && divisor == -1;
        if (!overflows && dividend % divisor == 0) return dividend / divisor;
    }
    return numbers.left_float() / numbers.right_float();
}

Value modulo(const Value& left, const Value& right) {
    if (std::optional<Value> result = overloaded(left, "%", right)) return *result;
    const auto [dividend, divisor] = integers(left, "%", right);
    if (divisor == 0) throw_new("DivisionByZeroError", "Modulo by zero");
    return divisor == -1 ? 0 : dividend % divisor;
}

Value power(const Value& left, const Value& right) {
    if (std::optional<Value> result = overloaded(left, "**", right)) return *result;
    const Numbers numbers(left, "**", right);
    if (numbers.are_ints() && numbers.right.as_int() >= 0) {
        return integer_power(numbers.left.as_int(), numbers.right.as_int());
    }
    if (numbers.left_float() == 0 && numbers.right_float() < 0) {
        deprecated("Power of base 0 and negative exponent is deprecated");
    }
    return std::pow(numbers.left_float(), numbers.right_float());
}

Value shift_left(const Value& left, const Value& right) {
    const auto [bits, count] = shift_operands(left, "<<", right);
    return count < kIntBits ? static_cast<uint64_t>(bits) << count : 0;
}

Value shift_right(const Value& left, const Value& right) {
    const auto [bits, count] = shift_operands(left, ">>", right);
    return bits >> std::min(count, kIntBits - 1);
}

Value bitwise_or(const Value& left, const Value& right) {
    return bitwise(left, "|", right, std::bit_or<>());
}

Value bitwise_and(const Value& left, const Value& right) {
    return bitwise(left, "&", right, std::bit_and<>());
}

Value bitwise_xor(const Value& left, const Value& right) {
    return bitwise(left, "^", right, std::bit_xor<>());
}

Value bitwise_not(const Value& operand) {
    const Value& plain = operand.deref();
    if (plain.is_int()) return ~plain.as_int();
    if (plain.is_float()) return ~float_to_int_checked(plain.as_float());
    if (!plain.is_string()) throw_type_error("Cannot perform bitwise not on {}", value_name(plain));
    const std::string_view text = plain.as_string();
    StringRef result = String::uninitialized(text.size());
    std::transform(text.begin(), text.end(), result->mutable_data(), std::bit_not<>());
    return result;
}

Value concat(const Value& left, const Value& right) {
    StringRef head = text_operand(left);
    StringRef tail = text_operand(right);
    if (head->is_empty()) return tail;
    if (tail->is_empty()) return head;
    if (!head->is_long() && !tail->is_long()) return String::concat(*head, *tail);
    String::join(head, *tail);
    return head;
}

StringRef next_string(const String& text) {
    StringRef next = text;
    char* bytes = String::separate(next);
    for (size_t at = next->size(); at-- > 0;) {
        char& byte = bytes[at];
        if (!is_alpha(byte) && !is_digit(byte)) return next;
        if (byte != '9' && to_lower(byte) != 'z') {
            ++byte;
            return next;
        }
        byte = static_cast<char>(byte == '9' ? '0' : byte - ('z' - 'a'));
    }
    const char carry = bytes[0] == '0' ? '1' : bytes[0];
    return String::concat({&carry, 1}, *next);
}

void increment(Value& value) {
    if (value.is_string()) {
        if (const Value number = parse_numeric(value.as_string()); number.is_set()) {
            value = add(number, 1);
            return;
        }
        deprecated("Increment on non-numeric string is deprecated, use str_increment() instead");
        check_pending();
        value = value.as_string().is_empty() ? String::character('1') : next_string(value.as_string());
    } else if (value.is_counted()) {
        value = step_counted(value, "+", "increment");
    } else if (value.is_bool()) {
        warn_of_idle_step("Increment", value);
    } else {
        value = add(value, 1);
    }
}

void decrement(Value& value) {
    if (value.is_number()) {
        value = subtract(value, 1);
    } else if (!value.is_counted()) {
        warn_of_idle_step("Decrement", value);
    } else if (!value.is_string()) {
        value = step_counted(value, "-", "decrement");
    } else if (const Value number = parse_numeric(value.as_string()); number.is_set()) {
        value = subtract(number, 1);
    } else if (value.as_string().is_empty()) {
        deprecated("Decrement on empty string is deprecated as non-numeric");
        check_pending();
        value = -1;
    } else {
        deprecated("Decrement on non-numeric string has no effect and is deprecated");
    }
}

} // namespace calf
