#include "library/bcmath/arguments.h"

namespace calf::bcmath {
namespace {

mpz_class whole_argument(const Decimal& decimal, uint32_t number) {
    const Decimal whole = decimal.trimmed();
    if (whole.scale == 0) return whole.digits;
    if (number == 0) throw_value_error("Base number cannot have a fractional part");
    throw_argument_value_error(number, "cannot have a fractional part");
}

} // namespace

Decimal decimal_argument(std::string_view text, uint32_t number) {
    std::optional<Decimal> decimal = Decimal::parse(text);
    if (!decimal) throw_argument_value_error(number, "is not well-formed");
    return std::move(*decimal);
}

Scale checked_scale(Scale scale, uint32_t number) {
    if (scale && (*scale < 0 || *scale > INT32_MAX))
        throw_argument_value_error(number, "must be between 0 and {}", INT32_MAX);
    return scale;
}

Decimal rounded_as_asked(const Decimal& decimal, int64_t places, uint32_t number, const Value& mode) {
    if (places > INT32_MAX)
        throw_argument_value_error(number, "must be between {} and {}", INT64_MIN, INT32_MAX);
    return decimal.rounded(places, rounding_argument(mode));
}

int64_t exponent_argument(const Decimal& exponent, uint32_t number) {
    const mpz_class whole = whole_argument(exponent, number);
    if (!whole.fits_slong_p()) throw_argument_value_error(number, "is too large");
    return whole.get_si();
}

Decimal modular_power(const Decimal& base, const Decimal& exponent, uint32_t number, const Decimal& modulus) {
    const mpz_class factor = whole_argument(base, number - 1);
    const mpz_class count = whole_argument(exponent, number);
    if (count < 0) throw_argument_value_error(number, "must be greater than or equal to 0");
    const mpz_class divisor = abs(whole_argument(modulus, number + 1));
    if (divisor == 0) throw_new("DivisionByZeroError", "Modulo by zero");
    mpz_class rest = abs(factor);
    mpz_powm(rest.get_mpz_t(), rest.get_mpz_t(), count.get_mpz_t(), divisor.get_mpz_t());
    if (factor < 0 && count % 2 != 0) rest = -rest;
    return {rest};
}

} // namespace calf::bcmath
