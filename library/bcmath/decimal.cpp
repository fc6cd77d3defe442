#include "library/bcmath/decimal.h"

#include <algorithm>

#include "runtime/errors/errors.h"

namespace calf::bcmath {
namespace {

double length_of(const mpz_class& number) {
    return static_cast<double>(mpz_sizeinbase(number.get_mpz_t(), 10));
}

void check_length(double digit_count) {
    if (digit_count > INT32_MAX) throw_value_error("The result would have more than {} digits", INT32_MAX);
    heap().check_room(static_cast<size_t>(digit_count));
}

mpz_class raised(const mpz_class& base, uint64_t exponent) {
    if (abs(base) > 1) check_length(length_of(base) * static_cast<double>(exponent) / 2);
    mpz_class result;
    mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
    return result;
}

// Times 10^places, cut off towards zero.
mpz_class shifted(const mpz_class& number, int64_t places) {
    if (places == 0) return number;
    if (places > 0) return number * raised(10, places);
    if (static_cast<double>(places) < -length_of(number)) return 0;
    return number / raised(10, -places);
}

// `from_half` compares what is cut off with half of the last place that is kept.
bool rounds_away(Rounding mode, int sign, int from_half, bool is_odd) {
    switch (mode) {
    case Rounding::HalfAwayFromZero:
        return from_half >= 0;
    case Rounding::HalfTowardsZero:
        return from_half > 0;
    case Rounding::HalfEven:
        return from_half == 0 ? is_odd : from_half > 0;
    case Rounding::HalfOdd:
        return from_half == 0 ? !is_odd : from_half > 0;
    case Rounding::PositiveInfinity:
        return sign > 0;
    case Rounding::NegativeInfinity:
        return sign < 0;
    default:
        return mode == Rounding::AwayFromZero;
    }
}

} // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    const size_t point = std::min(text.find('.'), text.size());
    const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
    std::string all = is_negative ? "-0" : "0";
    all.append(text.substr(0, point)).append(fraction);
    if (all.find_first_not_of("0123456789", 1) != std::string::npos) return std::nullopt;
    return Decimal{mpz_class(all, 10), std::ssize(fraction)};
}

std::string Decimal::text() const {
    check_length(static_cast<double>(scale));
    std::string result = mpz_class(abs(digits)).get_str();
    if (std::ssize(result) <= scale) result.insert(0, scale + 1 - result.size(), '0');
    if (scale > 0) result.insert(result.size() - scale, 1, '.');
    if (digits < 0) result.insert(0, 1, '-');
    return result;
}

Decimal Decimal::with_scale(int64_t new_scale) const {
    return {shifted(digits, new_scale - scale), new_scale};
}

Decimal Decimal::trimmed(int64_t least_scale) const {
    if (digits == 0) return {0, least_scale};
    mpz_class rest;
    const auto zeros =
        static_cast<int64_t>(mpz_remove(rest.get_mpz_t(), digits.get_mpz_t(), mpz_class(10).get_mpz_t()));
    return with_scale(std::max(least_scale, scale - zeros));
}

Decimal Decimal::rounded(int64_t places, Rounding mode) const {
    if (places >= scale) return with_scale(places);
    const int64_t dropped = scale - std::max<int64_t>(places, INT64_MIN / 2);
    mpz_class kept = shifted(digits, -dropped);
    const mpz_class rest = kept == 0 ? digits : digits - shifted(kept, dropped);
    const bool is_tiny = static_cast<double>(dropped) > length_of(rest);
    const int from_half = is_tiny ? -1 : cmp(abs(rest) * 2, raised(10, dropped));
    if (rest != 0 && rounds_away(mode, sgn(digits), from_half, kept % 2 != 0)) kept += sgn(digits);
    if (places >= 0) return {kept, places};
    return {kept == 0 ? kept : shifted(kept, dropped - scale), 0};
}

int compare(const Decimal& left, const Decimal& right) {
    return sgn(subtract(left, right).digits);
}

Decimal add(const Decimal& left, const Decimal& right) {
    const int64_t scale = std::max(left.scale, right.scale);
    return {left.with_scale(scale).digits + right.with_scale(scale).digits, scale};
}

Decimal subtract(const Decimal& left, const Decimal& right) {
    return add(left, {-right.digits, right.scale});
}

Decimal multiply(const Decimal& left, const Decimal& right) {
    check_length(length_of(left.digits) + length_of(right.digits));
    return {left.digits * right.digits, left.scale + right.scale};
}

Decimal remainder(const Decimal& left, const Decimal& right) {
    if (right.digits == 0) throw_new("DivisionByZeroError", "Modulo by zero");
    return subtract(left, multiply(divide(left, right, 0), right));
}

Decimal divide(const Decimal& left, const Decimal& right, int64_t scale) {
    if (right.digits == 0) throw_new("DivisionByZeroError", "Division by zero");
    return {shifted(left.digits, scale + right.scale - left.scale) / right.digits, scale};
}

Decimal power(const Decimal& base, int64_t exponent, int64_t scale) {
    if (exponent < 0 && base.digits == 0) throw_new("DivisionByZeroError", "Negative power of zero");
    const Decimal factor = base.trimmed();
    const uint64_t count = exponent < 0 ? -static_cast<uint64_t>(exponent) : exponent;
    check_length(static_cast<double>(factor.scale) * static_cast<double>(count));
    const Decimal product{raised(factor.digits, count), static_cast<int64_t>(factor.scale * count)};
    return exponent < 0 ? divide({1}, product, scale) : product.with_scale(scale);
}

Decimal square_root(const Decimal& number, int64_t scale) {
    return {sqrt(number.with_scale(2 * scale).digits), scale};
}

} // namespace calf::bcmath
