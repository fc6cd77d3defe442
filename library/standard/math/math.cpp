#include <cmath>
#include <limits>
#include <numbers>

#include "library/library.h"
#include "library/standard/frameless.h"
#include "library/standard/math/math_tables.h"
#include "runtime/binding/library.h"
#include "runtime/operations/operators.h"

namespace calf {
namespace {

namespace numbers = std::numbers;

// These pick the overload for doubles.
template <double (*Function)(double)>
constexpr Builtin unary(std::string_view signature) {
    return builtin<Function>(signature);
}

template <double (*Function)(double, double)>
constexpr Builtin binary(std::string_view signature) {
    return builtin<Function>(signature);
}

Value absolute(const Value& number) {
    if (number.is_float()) return std::fabs(number.as_float());
    if (number.as_int() == INT64_MIN) return -static_cast<double>(INT64_MIN);
    return std::abs(number.as_int());
}

int64_t intdiv(int64_t dividend, int64_t divisor) {
    if (divisor == 0) {
        set_pending_error("DivisionByZeroError", "Division by zero");
        return 0;
    }
    if (divisor == -1 && dividend == INT64_MIN) {
        throw_new("ArithmeticError", "Division of PHP_INT_MIN by -1 is not an integer");
    }
    return dividend / divisor;
}

double float_divide(double dividend, double divisor) {
    return dividend / divisor;
}

double logarithm(double number, double base) {
    if (base == numbers::e) return std::log(number);
    if (base == 2) return std::log2(number);
    if (base == 10) return std::log10(number);
    if (base == 1) return std::numeric_limits<double>::quiet_NaN();
    if (base <= 0) throw_argument_value_error(2, "must be greater than 0");
    return std::log(number) / std::log(base);
}

double pi() {
    return numbers::pi;
}

double deg2rad(double degrees) {
    return degrees / 180 * numbers::pi;
}

double rad2deg(double radians) {
    return radians / numbers::pi * 180;
}

bool is_finite(double number) {
    return std::isfinite(number);
}

bool is_infinite(double number) {
    return std::isinf(number);
}

bool is_float_nan(double number) {
    return std::isnan(number);
}

bool quick_abs(const Value* arguments, Value& result) {
    const Value& number = arguments[0];
    if (number.is_float()) return give(result, std::fabs(number.as_float()));
    return number.is_int() && number.as_int() != INT64_MIN && give(result, std::abs(number.as_int()));
}

bool quick_intdiv(const Value* arguments, Value& result) {
    if (!arguments[0].is_int() || !arguments[1].is_int() || arguments[1].as_int() <= 0) return false;
    return give(result, arguments[0].as_int() / arguments[1].as_int());
}

constexpr Builtin kMathFunctions[] = {
    builtin<absolute>("abs(int|float $num): int|float").frameless<quick_abs>(),
    builtin<intdiv>("intdiv(int $num1, int $num2): int").frameless<nullptr, quick_intdiv>(),
    builtin<float_divide>("fdiv(float $num1, float $num2): float"),
    binary<std::fmod>("fmod(float $num1, float $num2): float"),
    builtin<power>("pow(mixed $num, mixed $exponent): object|int|float"),
    binary<std::pow>("fpow(float $num, float $exponent): float"),
    unary<std::sqrt>("sqrt(float $num): float").frameless<on_number<std::sqrt>>(),
    binary<std::hypot>("hypot(float $x, float $y): float"),
    unary<std::exp>("exp(float $num): float").frameless<on_number<std::exp>>(),
    unary<std::expm1>("expm1(float $num): float"),
    builtin<logarithm>("log(float $num, float $base = M_E): float"),
    unary<std::log10>("log10(float $num): float"),
    unary<std::log1p>("log1p(float $num): float"),
    unary<std::sin>("sin(float $num): float").frameless<on_number<std::sin>>(),
    unary<std::cos>("cos(float $num): float").frameless<on_number<std::cos>>(),
    unary<std::tan>("tan(float $num): float"),
    unary<std::asin>("asin(float $num): float"),
    unary<std::acos>("acos(float $num): float"),
    unary<std::atan>("atan(float $num): float"),
    binary<std::atan2>("atan2(float $y, float $x): float"),
    unary<std::sinh>("sinh(float $num): float"),
    unary<std::cosh>("cosh(float $num): float"),
    unary<std::tanh>("tanh(float $num): float"),
    unary<std::asinh>("asinh(float $num): float"),
    unary<std::acosh>("acosh(float $num): float"),
    unary<std::atanh>("atanh(float $num): float"),
    builtin<pi>("pi(): float"),
    builtin<deg2rad>("deg2rad(float $num): float"),
    builtin<rad2deg>("rad2deg(float $num): float"),
    builtin<is_finite>("is_finite(float $num): bool"),
    builtin<is_infinite>("is_infinite(float $num): bool"),
    builtin<is_float_nan>("is_nan(float $num): bool"),
};

constexpr BuiltinConstant kMathConstants[] = {
    {"M_E", numbers::e},
    {"M_LOG2E", numbers::log2e},
    {"M_LOG10E", numbers::log10e},
    {"M_LN2", numbers::ln2},
    {"M_LN10", numbers::ln10},
    {"M_PI", numbers::pi},
    {"M_PI_2", numbers::pi / 2},
    {"M_PI_4", numbers::pi / 4},
    {"M_1_PI", numbers::inv_pi},
    {"M_2_PI", numbers::inv_pi * 2},
    {"M_SQRTPI", 1.772453850905516},
    {"M_2_SQRTPI", numbers::inv_sqrtpi * 2},
    {"M_LNPI", 1.1447298858494002},
    {"M_EULER", numbers::egamma},
    {"M_SQRT2", numbers::sqrt2},
    {"M_SQRT1_2", numbers::sqrt2 / 2},
    {"M_SQRT3", numbers::sqrt3},
    {"INF", std::numeric_limits<double>::infinity()},
    {"NAN", std::numeric_limits<double>::quiet_NaN()},
};

} // namespace

void add_math_builtins(Library& library) {
    library.add("math", kMathFunctions);
    library.add(kMathConstants);
    add_rounding_builtins(library);
    add_base_builtins(library);
}

} // namespace calf
