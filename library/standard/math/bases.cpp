// Numbers in other bases.
#include <charconv>
#include <cmath>

#include "library/standard/math/math_tables.h"
#include "runtime/binding/library.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr size_t kMostDigits = 64;

int value_of_digit(char byte) {
    if (is_digit(byte)) return byte - '0';
    return is_alpha(byte) ? to_lower(byte) - 'a' + 10 : static_cast<int>(kDigits.size());
}

std::string_view without_padding(std::string_view text, int base) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    if (text.size() < 2 || text[0] != '0') return text;
    const char letter = to_lower(text[1]);
    const bool has_prefix =
        (base == 16 && letter == 'x') || (base == 8 && letter == 'o') || (base == 2 && letter == 'b');
    return has_prefix ? text.substr(2) : text;
}

// An int, or a float once the number is too large.
Value parse_in_base(std::string_view text, int base) {
    Value number = 0;
    bool skipped_any = false;
    for (const char byte : without_padding(text, base)) {
        const int digit = value_of_digit(byte);
        if (digit >= base) {
            skipped_any = true;
        } else if (number.is_float()) {
            number = number.as_float() * base + digit;
        } else if (int64_t next = 0; __builtin_mul_overflow(number.as_int(), base, &next) ||
                                     __builtin_add_overflow(next, digit, &next)) {
            number = static_cast<double>(number.as_int()) * base + digit;
        } else {
            number = next;
        }
    }
    if (skipped_any)
        deprecated("Invalid characters passed for attempted conversion, these have been ignored");
    return number;
}

StringRef int_in_base(int64_t number, int base) {
    std::array<char, kMostDigits> digits;
    const char* end = std::to_chars(digits.begin(), digits.end(), static_cast<uint64_t>(number), base).ptr;
    return String::make(std::string_view(digits.data(), end - digits.data()));
}

// As in PHP, only the lowest digits are kept.
StringRef float_in_base(double number, int base) {
    if (std::isinf(number)) throw_value_error("An infinite value cannot be converted to base {}", base);
    std::string digits;
    for (; number >= 1 && digits.size() < kMostDigits; number = std::floor(number / base)) {
        digits.insert(digits.begin(), kDigits[static_cast<size_t>(std::fmod(number, base))]);
    }
    return String::make(digits);
}

template <int Base>
Value from_base(std::string_view text) {
    return parse_in_base(text, Base);
}

template <int Base>
StringRef to_base(int64_t number) {
    return int_in_base(number, Base);
}

int checked_base(uint32_t argument, int64_t base) {
    if (base < 2 || base > 36) throw_argument_value_error(argument, "must be between 2 and 36 (inclusive)");
    return static_cast<int>(base);
}

StringRef base_convert(std::string_view text, int64_t from, int64_t to) {
    const int source = checked_base(2, from);
    const int target = checked_base(3, to);
    const Value number = parse_in_base(text, source);
    return number.is_int() ? int_in_base(number.as_int(), target) : float_in_base(number.as_float(), target);
}

constexpr Builtin kBasesFunctions[] = {
    builtin<from_base<2>>("bindec(string $binary_string): int|float"),
    builtin<from_base<8>>("octdec(string $octal_string): int|float"),
    builtin<from_base<16>>("hexdec(string $hex_string): int|float"),
    builtin<to_base<2>>("decbin(int $num): string"),
    builtin<to_base<8>>("decoct(int $num): string"),
    builtin<to_base<16>>("dechex(int $num): string").frameless_in_php(1, 1),
    builtin<base_convert>("base_convert(string $num, int $from_base, int $to_base): string"),
};

} // namespace

void add_base_builtins(Library& library) {
    library.add("math", kBasesFunctions);
}

} // namespace calf
