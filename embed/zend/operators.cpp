// Conversions and operators on zvals.
#include "runtime/operations/operators.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <string_view>
#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "runtime/calls/casts.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

using namespace calf;
using namespace calf::zend;

namespace {

Value convert(const Value& value, int type) {
    switch (type) {
    case IS_BOOL:
        return to_bool(value);
    case IS_LONG:
        return to_int(value);
    case IS_DOUBLE:
        return to_float(value);
    case IS_STRING:
        return to_string(value);
    case IS_ARRAY:
        return to_array(value);
    case IS_OBJECT:
        return to_object(value);
    case CALF_IS_NUMBER:
        return value.is_array() ? value : to_number(value);
    default:
        return {};
    }
}

// In the order of calf_zend_operator.
constexpr Value (*kArithmetic[])(const Value&, const Value&) = {
    add,        subtract,    multiply,   divide,      modulo,      power,
    shift_left, shift_right, bitwise_or, bitwise_and, bitwise_xor, concat,
};

Value operate(calf_zend_operator operation, Value left, const Value& right) {
    switch (operation) {
    case CALF_COMPARE:
        return compare(left, right);
    case CALF_COMPARE_AS_STRINGS:
        return std::clamp(to_string(left)->view().compare(to_string(right)->view()), -1, 1);
    case CALF_COMPARE_AS_NUMBERS:
        return compare(to_float(left), to_float(right));
    case CALF_IS_EQUAL:
    case CALF_IS_NOT_EQUAL:
        return loosely_equal(left, right) == (operation == CALF_IS_EQUAL);
    case CALF_IS_IDENTICAL:
    case CALF_IS_NOT_IDENTICAL:
        return strictly_equal(left, right) == (operation == CALF_IS_IDENTICAL);
    case CALF_IS_SMALLER:
        return compare(left, right) < 0;
    case CALF_IS_SMALLER_OR_EQUAL:
        return compare(left, right) <= 0;
    case CALF_INCREMENT:
        increment(left);
        return left;
    case CALF_DECREMENT:
        decrement(left);
        return left;
    default:
        return kArithmetic[operation](left, right);
    }
}

} // namespace

// C code counts on the new type, so a conversion that throws gives that type's empty value.
void convert_to_explicit_type(zval* z, int type) {
    if (Z_TYPE_P(z) == type) return;
    Value value = value_of(z);
    if (!attempt([&] { value = convert(value, type); })) value = convert(Value(), type);
    replace_value(z, std::move(value));
}

int calf_zend_operate(calf_zend_operator operation, zval* result, zval* left, zval* right) {
    Value value = false;
    const bool has_succeeded = attempt([&] { value = operate(operation, value_of(left), value_of(right)); });
    (result == left ? replace_value : set_value)(result, std::move(value));
    return has_succeeded ? SUCCESS : FAILURE;
}

int zend_is_true(zval* z) {
    const bool is_true =
        Z_TYPE_P(z) == IS_ARRAY ? zend_hash_num_elements(Z_ARRVAL_P(z)) != 0 : to_bool(read_face(*z));
    return is_true ? 1 : 0;
}

zend_uchar is_numeric_string(const char* text, int length, long* integer, double* real, int allows_errors) {
    const NumericPrefix prefix = parse_numeric_prefix({text, static_cast<size_t>(length)});
    if (prefix.number.is_null() || (prefix.has_trailing_data && allows_errors == 0)) return 0;
    if (prefix.has_trailing_data && allows_errors == -1)
        zend_error(E_NOTICE, "A non well formed numeric value encountered");
    if (prefix.number.is_int() && integer != nullptr) *integer = prefix.number.as_int();
    if (prefix.number.is_float() && real != nullptr) *real = prefix.number.as_float();
    return prefix.number.is_int() ? IS_LONG : IS_DOUBLE;
}

double calf_zend_strtod(const char* text, const char** end) {
    const char* digits = *text == '-' || *text == '+' ? text + 1 : text;
    const bool is_number = is_digit(digits[*digits == '.' ? 1 : 0]);
    if (end != nullptr) *end = text;
    if (!is_number) return 0;
    double magnitude = 0;
    const auto [after, error] =
        std::from_chars(digits, digits + std::strspn(digits, "0123456789.eE+-"), magnitude);
    if (error != std::errc()) magnitude = to_float(parse_numeric({digits, after})); // Zero or infinity.
    if (end != nullptr) *end = after;
    return *text == '-' ? -magnitude : magnitude;
}

long zend_dval_to_lval(double number) {
    return float_to_int(number);
}

const char* zend_get_type_by_const(int type) {
    static constexpr char kNames[][9] = {"null",  "integer", "double", "boolean",
                                         "array", "object",  "string", "resource"};
    if (type == IS_CALLABLE) return "callable";
    return type >= IS_NULL && type <= IS_RESOURCE ? kNames[type] : "unknown";
}

int zend_binary_strcmp(const char* left, uint left_length, const char* right, uint right_length) {
    return std::string_view(left, left_length).compare({right, right_length});
}

int zend_binary_strcasecmp(const char* left, uint left_length, const char* right, uint right_length) {
    return lowercase({left, left_length}).compare(lowercase({right, right_length}));
}

char* zend_str_tolower_copy(char* target, const char* source, uint length) {
    *std::transform(source, source + length, target, to_lower) = '\0';
    return target;
}
