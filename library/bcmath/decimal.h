#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "library/standard/math/rounding.h"

namespace calf::bcmath {

// The number digits / 10^scale. An operation that takes a scale cuts its result off there, towards zero.
// Each checks first that its result fits in memory, since GMP would end the process.
struct Decimal {
    // Nothing if the text is not well-formed.
    static std::optional<Decimal> parse(std::string_view text);

    std::string text() const;
    Decimal with_scale(int64_t new_scale) const;
    // Without the zeros that end its fraction, but with at least that many places.
    Decimal trimmed(int64_t least_scale = 0) const;
    // A negative number of places rounds to tens, hundreds and so on.
    Decimal rounded(int64_t places, Rounding mode) const;

    mpz_class digits;
    int64_t scale = 0;
};

// These are exact.
int compare(const Decimal& left, const Decimal& right);
Decimal add(const Decimal& left, const Decimal& right);
Decimal subtract(const Decimal& left, const Decimal& right);
Decimal multiply(const Decimal& left, const Decimal& right);
Decimal remainder(const Decimal& left, const Decimal& right);

Decimal divide(const Decimal& left, const Decimal& right, int64_t scale);
Decimal power(const Decimal& base, int64_t exponent, int64_t scale);
// Not for a negative number.
Decimal square_root(const Decimal& number, int64_t scale);

} // namespace calf::bcmath
