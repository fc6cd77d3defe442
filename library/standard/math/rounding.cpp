#include "library/standard/math/rounding.h"

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdlib>

#include "library/standard/frameless.h"
#include "library/standard/math/math_tables.h"
#include "runtime/binding/library.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

constexpr int kLargestExactPower = 22;
constexpr int kMostPrintedDecimals = 318; // PHP pads any more with zeros.

constexpr auto kPowersOfTen = [] {
    std::array<double, kLargestExactPower + 1> powers{1};
    for (size_t exponent = 1; exponent < powers.size(); ++exponent) {
        powers[exponent] = powers[exponent - 1] * 10;
    }
    return powers;
}();

double shift_point(double number, int places) {
    const int distance = std::abs(places);
    const double factor = distance <= kLargestExactPower ? kPowersOfTen[distance] : std::pow(10.0, distance);
    return places >= 0 ? number * factor : number / factor;
}

double round_to_whole(double number, RoundingMode mode) {
    const double magnitude = std::fabs(number);
    const double half_up = std::floor(magnitude + 0.5);
    const double half_down = std::ceil(magnitude - 0.5);
    switch (mode) {
    case RoundingMode::HalfDown:
        return std::copysign(half_down, number);
    case RoundingMode::HalfEven:
        return std::copysign(std::fmod(half_up, 2) == 0 ? half_up : half_down, number);
    case RoundingMode::HalfOdd:
        return std::copysign(std::fmod(half_up, 2) != 0 ? half_up : half_down, number);
    default:
        return std::copysign(half_up, number);
    }
}

// Far from a tie, neither the mode nor the error in the last digits matters.
std::optional<double> round_if_clear(double number, int places) {
    constexpr double kLargestShifted = 1e10;
    constexpr double kClearDistance = 0.499;
    if (places < 0 || places > kLargestExactPower) return std::nullopt;
    const double shifted = std::fabs(number) * kPowersOfTen[places];
    if (shifted >= kLargestShifted) return std::nullopt;
    const double whole = std::rint(shifted);
    if (std::fabs(shifted - whole) > kClearDistance) return std::nullopt;
    return std::copysign(whole, number) / kPowersOfTen[places];
}

int clamp_to_int(int64_t number) {
    return static_cast<int>(std::clamp<int64_t>(number, -INT_MAX, INT_MAX));
}

double round_number(const Value& number, int64_t precision, int64_t mode) {
    if (number.is_int() && precision >= 0) return to_float(number);
    return round_to_places(to_float(number), clamp_to_int(precision), static_cast<RoundingMode>(mode));
}

double round_up(const Value& number) {
    return std::ceil(to_float(number));
}

double round_down(const Value& number) {
    return std::floor(to_float(number));
}

Value number_format(double number, int64_t decimals, std::optional<std::string_view> decimal_separator,
                    std::optional<std::string_view> thousands_separator) {
    const int places = std::max(clamp_to_int(decimals), 0);
    const double magnitude = round_to_places(std::fabs(number), places);
    if (!std::isfinite(magnitude)) return std::isnan(magnitude) ? "nan" : "inf";

    const int printed_places = std::min(places, kMostPrintedDecimals);
    char buffer[DBL_MAX_10_EXP + kMostPrintedDecimals + 2];
    const std::string_view digits(
        buffer,
        std::to_chars(buffer, std::end(buffer), magnitude, std::chars_format::fixed, printed_places).ptr);
    const size_t point = std::min(digits.find('.'), digits.size());
    StringBuilder text;
    if (number < 0 && magnitude != 0) text << '-';
    for (size_t at = 0; at < point; ++at) {
        if (at > 0 && (point - at) % 3 == 0) text << thousands_separator.value_or(",");
        text << digits[at];
    }
    if (places > 0) {
        text << decimal_separator.value_or(".") << digits.substr(point + 1);
        text.append_repeated('0', places - printed_places);
    }
    return text.take();
}

constexpr Builtin kRoundingFunctions[] = {
    builtin<round_up>("ceil(int|float $num): float").frameless<on_number<std::ceil>>(),
    builtin<round_down>("floor(int|float $num): float").frameless<on_number<std::floor>>(),
    builtin<round_number>("round(int|float $num, int $precision = 0, int $mode = PHP_ROUND_HALF_UP): float"),
    builtin<number_format>(
        R"(number_format(float $num, int $decimals = 0, ?string $decimal_separator = ".", )"
        R"(?string $thousands_separator = ","): string)"),
};

constexpr BuiltinConstant kRoundingConstants[] = {
    {"PHP_ROUND_HALF_UP", static_cast<int64_t>(RoundingMode::HalfUp)},
    {"PHP_ROUND_HALF_DOWN", static_cast<int64_t>(RoundingMode::HalfDown)},
    {"PHP_ROUND_HALF_EVEN", static_cast<int64_t>(RoundingMode::HalfEven)},
    {"PHP_ROUND_HALF_ODD", static_cast<int64_t>(RoundingMode::HalfOdd)},
};

} // namespace

double round_to_places(double number, int places, RoundingMode mode) {
    if (!std::isfinite(number) || number == 0) return number;
    if (const std::optional<double> rounded = round_if_clear(number, places)) return *rounded;
    const int sure_places = DBL_DIG - 1 - static_cast<int>(std::floor(std::log10(std::fabs(number))));
    double shifted = 0;
    if (sure_places > places && sure_places - DBL_DIG < places) {
        // Rounding at the last sure digit first makes 1.955, which is stored as 1.95499..., a tie again.
        const int first_places = std::max(sure_places, -4 * DBL_DIG);
        const double significand = round_to_whole(shift_point(number, first_places), mode);
        shifted = shift_point(significand, -std::abs(std::max(places - first_places, -4 * DBL_DIG)));
    } else {
        shifted = shift_point(number, places);
        if (std::fabs(shifted) >= kPowersOfTen[DBL_DIG]) return number;
    }
    const double whole = round_to_whole(shifted, mode);
    if (std::abs(places) <= kLargestExactPower) return shift_point(whole, -places);
    if (!std::isfinite(whole)) return number;
    const double result = parse_numeric(fmt::format("{:f}e{}", whole, -places)).as_float();
    return std::isfinite(result) ? result : number;
}

void add_rounding_builtins(Library& library) {
    library.add("math", kRoundingFunctions);
    library.add(kRoundingConstants);
}

} // namespace calf
