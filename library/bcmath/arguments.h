#pragma once

#include "library/bcmath/decimal.h"
#include "runtime/binding/library.h"

// What the functions and BcMath\Number share. A `number` is that of an argument, for errors.
namespace calf::bcmath {

using Scale = std::optional<int64_t>;

Decimal decimal_argument(std::string_view text, uint32_t number);
Scale checked_scale(Scale scale, uint32_t number);
Decimal rounded_as_asked(const Decimal& decimal, int64_t places, uint32_t number, const Value& mode);
int64_t exponent_argument(const Decimal& exponent, uint32_t number);
// The modulus is the argument after the exponent. So the base is the one before, or else a method's object.
Decimal modular_power(const Decimal& base, const Decimal& exponent, uint32_t number, const Decimal& modulus);

void add_number_class(Library& library);

} // namespace calf::bcmath
