#include "library/bcmath/arguments.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace bcmath {
namespace {

constexpr std::string_view kScaleSetting = "bcmath.scale";

int64_t scale_argument(Scale scale, uint32_t number) {
    return checked_scale(scale, number) ? *scale : runtime().settings.get_int(kScaleSetting);
}

// The arguments of most functions, in the order that PHP checks them.
struct Operands {
    Operands(std::string_view first, std::string_view second, Scale wanted)
        : scale(scale_argument(wanted, 3)),
          left(decimal_argument(first, 1)),
          right(decimal_argument(second, 2)) {}

    int64_t scale;
    Decimal left;
    Decimal right;
};

template <Decimal (*Operation)(const Decimal&, const Decimal&)>
std::string calculate(std::string_view first, std::string_view second, Scale wanted) {
    const auto [scale, left, right] = Operands(first, second, wanted);
    return Operation(left, right).with_scale(scale).text();
}

std::string bcdiv(std::string_view first, std::string_view second, Scale wanted) {
    const auto [scale, left, right] = Operands(first, second, wanted);
    return divide(left, right, scale).text();
}

ArrayRef bcdivmod(std::string_view first, std::string_view second, Scale wanted) {
    const auto [scale, left, right] = Operands(first, second, wanted);
    return Array::list_of({divide(left, right, 0).text(), remainder(left, right).with_scale(scale).text()});
}

std::string bcpow(std::string_view first, std::string_view second, Scale wanted) {
    const auto [scale, base, exponent] = Operands(first, second, wanted);
    return power(base, exponent_argument(exponent, 2), scale).text();
}

int64_t bccomp(std::string_view first, std::string_view second, Scale wanted) {
    const auto [scale, left, right] = Operands(first, second, wanted);
    return compare(left.with_scale(std::min(scale, left.scale)),
                   right.with_scale(std::min(scale, right.scale)));
}

std::string bcpowmod(std::string_view first, std::string_view second, std::string_view third, Scale wanted) {
    const int64_t scale = scale_argument(wanted, 4);
    const Operands operands(first, second, scale);
    return modular_power(operands.left, operands.right, 2, decimal_argument(third, 3))
        .with_scale(scale)
        .text();
}

std::string bcsqrt(std::string_view text, Scale wanted) {
    const int64_t scale = scale_argument(wanted, 2);
    const Decimal number = decimal_argument(text, 1);
    if (number.digits < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    return square_root(number, scale).text();
}

int64_t bcscale(Scale scale) {
    const int64_t old_scale = runtime().settings.get_int(kScaleSetting);
    if (checked_scale(scale, 1)) runtime().settings.set_from_script(kScaleSetting, std::to_string(*scale));
    return old_scale;
}

template <Rounding Mode>
std::string to_whole(std::string_view text) {
    return decimal_argument(text, 1).rounded(0, Mode).text();
}

std::string bcround(std::string_view text, int64_t places, const Value& mode) {
    return rounded_as_asked(decimal_argument(text, 1), places, 2, mode).text();
}

constexpr Builtin kFunctions[] = {
    builtin<calculate<add>>("bcadd(string $num1, string $num2, ?int $scale = null): string"),
    builtin<calculate<subtract>>("bcsub(string $num1, string $num2, ?int $scale = null): string"),
    builtin<calculate<multiply>>("bcmul(string $num1, string $num2, ?int $scale = null): string"),
    builtin<bcdiv>("bcdiv(string $num1, string $num2, ?int $scale = null): string"),
    builtin<calculate<remainder>>("bcmod(string $num1, string $num2, ?int $scale = null): string"),
    builtin<bcdivmod>("bcdivmod(string $num1, string $num2, ?int $scale = null): array"),
    builtin<bcpowmod>("bcpowmod(string $num, string $exponent, string $modulus, ?int $scale = null): string"),
    builtin<bcpow>("bcpow(string $num, string $exponent, ?int $scale = null): string"),
    builtin<bcsqrt>("bcsqrt(string $num, ?int $scale = null): string"),
    builtin<bccomp>("bccomp(string $num1, string $num2, ?int $scale = null): int"),
    builtin<bcscale>("bcscale(?int $scale = null): int"),
    builtin<to_whole<Rounding::NegativeInfinity>>("bcfloor(string $num): string"),
    builtin<to_whole<Rounding::PositiveInfinity>>("bcceil(string $num): string"),
    builtin<bcround>("bcround(string $num, int $precision = 0, RoundingMode $mode = "
                     "RoundingMode::HalfAwayFromZero): string"),
};

} // namespace
} // namespace bcmath

void add_bcmath_builtins(Library& library) {
    library.add("bcmath", bcmath::kFunctions);
    bcmath::add_number_class(library);
}

} // namespace calf
