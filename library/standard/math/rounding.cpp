#include "library/standard/math/rounding.h"

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "library/standard/frameless.h"
#include "library/standard/math/math_tables.h"
#include "runtime/binding/library.h"
#include "runtime/classes/enums.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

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

// The cases of RoundingMode, in the order of Rounding.
constexpr std::string_view kRoundingNames[] = {
    "HalfAwayFromZero", "HalfTowardsZero",  "HalfEven",    "HalfOdd",
    "PositiveInfinity", "NegativeInfinity", "TowardsZero", "AwayFromZero",
};

// Converts between numbers and counts of the last place that is kept.
class DecimalScale {
public:
    explicit DecimalScale(int places)
        : multiplies_(places > 0),
          factor_(std::abs(places) <= kLargestExactPower ? kPowersOfTen[std::abs(places)]
                                                         : std::pow(10.0, std::abs(places))) {}

    double to_units(double number) const { return multiplies_ ? number * factor_ : number / factor_; }
    double to_number(double units) const { return multiplies_ ? units / factor_ : units * factor_; }

private:
    bool multiplies_;
    double factor_;
};

// `units` is the magnitude, cut to the last place. Comparing with the float nearest to the tie makes 1.955,
// which is stored as 1.95499..., a tie.
bool rounds_away_from_zero(double number, double units, const DecimalScale& scale, Rounding mode) {
    const double magnitude = std::fabs(number);
    const double edge = scale.to_number(mode <= Rounding::HalfOdd ? units + 0.5 : units);
    switch (mode) {
    case Rounding::HalfAwayFromZero:
        return magnitude >= edge;
    case Rounding::HalfEven:
    case Rounding::HalfOdd:
        if (magnitude != edge) return magnitude > edge;
        return (std::fmod(units, 2) == 0) == (mode == Rounding::HalfOdd);
    case Rounding::PositiveInfinity:
        return number > 0 && magnitude > edge;
    case Rounding::NegativeInfinity:
        return number < 0 && magnitude > edge;
    case Rounding::TowardsZero:
        return false;
    default:
        return magnitude > edge;
    }
}

int clamp_to_int(int64_t number) {
    return static_cast<int>(std::clamp<int64_t>(number, -INT_MAX, INT_MAX));
}

double round_number(const Value& number, int64_t precision, const Value& mode) {
    const Rounding rounding = rounding_argument(mode);
    if (number.is_int() && precision >= 0) return to_float(number);
    return round_to_places(to_float(number), clamp_to_int(precision), rounding);
}

double round_up(const Value& number) {
    return std::ceil(to_float(number));
}

double round_down(const Value& number) {
    return std::floor(to_float(number));
}

// Exact, where a float would lose the last digits. Ties round up.
uint64_t round_whole_number(uint64_t number, int places) {
    if (places < -std::numeric_limits<uint64_t>::digits10) return 0;
    uint64_t unit = 1;
    for (; places < 0; ++places) {
        unit *= 10;
    }
    return (number + unit / 2) / unit * unit;
}

// The rounded digits with no sign, and with a point if there are decimals. These may be too few.
std::string_view write_digits(std::span<char> buffer, const Value& number, int places) {
    constexpr double kFirstWholeFloat = 0x1p52;
    char* const last = buffer.data() + buffer.size();
    const double real = to_float(number);
    if (number.is_int() || (std::fabs(real) >= kFirstWholeFloat && float_fits_int(real))) {
        const auto bits = static_cast<uint64_t>(to_int(number));
        const uint64_t rounded = round_whole_number(real < 0 ? 0 - bits : bits, places);
        return {buffer.data(), std::to_chars(buffer.data(), last, rounded).ptr};
    }
    const double rounded = round_to_places(std::fabs(real), places);
    const int decimals = std::clamp(places, 0, kMostPrintedDecimals);
    return {buffer.data(),
            std::to_chars(buffer.data(), last, rounded, std::chars_format::fixed, decimals).ptr};
}

Value number_format(const Value& number, int64_t decimals, std::optional<std::string_view> decimal_separator,
                    std::optional<std::string_view> thousands_separator) {
    if (!std::isfinite(to_float(number))) return is_nan(number) ? "nan" : "inf";
    const int places = clamp_to_int(decimals);
    char buffer[DBL_MAX_10_EXP + kMostPrintedDecimals + 2];
    const std::string_view digits = write_digits(buffer, number, places);
    const size_t point = std::min(digits.find('.'), digits.size());
    StringBuilder text;
    if (to_float(number) < 0 && digits.find_first_not_of("0.") != std::string_view::npos) text << '-';
    for (size_t at = 0; at < point; ++at) {
        if (at > 0 && (point - at) % 3 == 0) text << thousands_separator.value_or(",");
        text << digits[at];
    }
    if (places > 0) {
        const std::string_view fraction = digits.substr(std::min(point + 1, digits.size()));
        text << decimal_separator.value_or(".") << fraction;
        text.append_repeated('0', places - fraction.size());
    }
    return text.take();
}

constexpr Builtin kRoundingFunctions[] = {
    builtin<round_up>("ceil(int|float $num): float").frameless<on_number<std::ceil>>(),
    builtin<round_down>("floor(int|float $num): float").frameless<on_number<std::floor>>(),
    builtin<round_number>("round(int|float $num, int $precision = 0, "
                          "RoundingMode|int $mode = RoundingMode::HalfAwayFromZero): float"),
    builtin<number_format>(
        R"(number_format(int|float $num, int $decimals = 0, ?string $decimal_separator = ".", )"
        R"(?string $thousands_separator = ","): string)"),
};

constexpr BuiltinClass kRoundingClasses[] = {{
    .header = "enum RoundingMode",
    .members = "case HalfAwayFromZero; case HalfTowardsZero; case HalfEven; case HalfOdd; case TowardsZero; "
               "case AwayFromZero; case NegativeInfinity; case PositiveInfinity;",
}};

constexpr BuiltinConstant kRoundingConstants[] = {
    {"PHP_ROUND_HALF_UP", static_cast<int64_t>(Rounding::HalfAwayFromZero)},
    {"PHP_ROUND_HALF_DOWN", static_cast<int64_t>(Rounding::HalfTowardsZero)},
    {"PHP_ROUND_HALF_EVEN", static_cast<int64_t>(Rounding::HalfEven)},
    {"PHP_ROUND_HALF_ODD", static_cast<int64_t>(Rounding::HalfOdd)},
};

} // namespace

Rounding rounding_argument(const Value& mode) {
    if (mode.is_undef()) return Rounding::HalfAwayFromZero;
    if (mode.is_object()) {
        const auto* found = std::ranges::find(kRoundingNames, enum_case_name(mode.as_object()).view());
        return static_cast<Rounding>(found - kRoundingNames + 1);
    }
    if (mode.as_int() < 1 || mode.as_int() > std::ssize(kRoundingNames)) {
        throw_argument_value_error(3, "must be a valid rounding mode (RoundingMode::*)");
    }
    return static_cast<Rounding>(mode.as_int());
}

double round_to_places(double number, int places, Rounding mode) {
    constexpr double kFirstWithoutFraction = 1e16;
    if (!std::isfinite(number) || number == 0) return number;
    const DecimalScale scale(places);
    double units = std::floor(scale.to_units(std::fabs(number)));
    if (scale.to_number(units + 1) == std::fabs(number)) ++units; // Scaling fell just short.
    if (units >= kFirstWithoutFraction) return number;
    if (rounds_away_from_zero(number, units, scale, mode)) ++units;
    const double magnitude = std::abs(places) <= kLargestExactPower
                                 ? scale.to_number(units)
                                 : parse_numeric(fmt::format("{:f}e{}", units, -places)).as_float();
    return std::isfinite(magnitude) ? std::copysign(magnitude, number) : number;
}

void add_rounding_builtins(Library& library) {
    library.add("math", kRoundingFunctions);
    library.add(kRoundingClasses);
    library.add(kRoundingConstants);
}

} // namespace calf
