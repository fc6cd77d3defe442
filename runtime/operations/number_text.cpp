// Reading and printing numbers: the part of conversions.h that deals in text.

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/support/locale_scope.h"
#include "runtime/values/ascii.h"
#include "runtime/values/digits.h"

namespace calf {
namespace {

constexpr int kShortest = -1;
constexpr int kShortestFixedDigits = 17; // Past this many, the shortest form takes an exponent.
constexpr int kMaxPrecision = 767;       // No float has more digits.
constexpr int kSmallestFixedExponent = -4;

bool has_eight_digits_at(std::string_view text, size_t at) {
    using EightBytes = unsigned char __attribute__((vector_size(8)));
    EightBytes bytes;
    if (text.size() - at < sizeof bytes) return false;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    return std::bit_cast<uint64_t>(bytes - '0' > 9) == 0;
}

size_t skip_digits(std::string_view text, size_t at) {
    while (has_eight_digits_at(text, at)) {
        at += 8;
    }
    while (at < text.size() && is_digit(text[at])) {
        ++at;
    }
    return at;
}

size_t skip_spaces(std::string_view text, size_t at) {
    while (at < text.size() && is_space(text[at])) {
        ++at;
    }
    return at;
}

size_t skip_sign(std::string_view text, size_t at) {
    return at < text.size() && (text[at] == '-' || text[at] == '+') ? at + 1 : at;
}

size_t skip_exponent(std::string_view text, size_t at) {
    if (at == text.size() || to_lower(text[at]) != 'e') return at;
    const size_t digits = skip_sign(text, at + 1);
    const size_t end = skip_digits(text, digits);
    return end == digits ? at : end;
}

double read_float(std::string_view literal) {
    double number = 0;
    const auto result = std::from_chars(literal.data(), literal.data() + literal.size(), number);
    // from_chars does not say which way a number is out of range.
    return result.ec == std::errc() ? number : strtod_l(std::string(literal).c_str(), nullptr, c_locale());
}

// A positive float as d.ddd times ten to the `exponent`, with no trailing zeros.
class Decimal {
public:
    Decimal(double magnitude, int precision) {
        char* const first = buffer_.data();
        char* const last = first + buffer_.size();
        constexpr auto kFormat = std::chars_format::scientific;
        char* const end = precision == kShortest
                              ? std::to_chars(first, last, magnitude, kFormat).ptr
                              : std::to_chars(first, last, magnitude, kFormat, precision - 1).ptr;
        char* const mark = std::find(first, end, 'e');
        std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);

        char* start = first;
        if (first[1] == '.') *++start = first[0];
        digits = std::string_view(start, mark - start);
        digits = digits.substr(0, digits.find_last_not_of('0') + 1);
    }

    std::string_view digits;
    int exponent = 0;

private:
    std::array<char, kMaxPrecision + 16> buffer_;
};

void append_with_exponent(std::string& text, const Decimal& decimal) {
    text += decimal.digits[0];
    text += '.';
    text += decimal.digits.size() > 1 ? decimal.digits.substr(1) : "0";
    text += decimal.exponent < 0 ? "E-" : "E+";
    text += std::to_string(std::abs(decimal.exponent));
}

void append_fixed(std::string& text, const Decimal& decimal) {
    if (decimal.exponent < 0) {
        text += "0.";
        text.append(-decimal.exponent - 1, '0');
        text += decimal.digits;
        return;
    }
    const size_t whole_digits = decimal.exponent + 1;
    text += decimal.digits.substr(0, whole_digits);
    if (decimal.digits.size() <= whole_digits) {
        text.append(whole_digits - decimal.digits.size(), '0');
        return;
    }
    text += '.';
    text += decimal.digits.substr(whole_digits);
}

bool is_whole_float(std::string_view text, double& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

NumericPrefix read_any_prefix(std::string_view text) {
    size_t start = skip_spaces(text, 0);
    const size_t digits = skip_sign(text, start);
    const size_t whole_end = skip_digits(text, digits);
    size_t end = whole_end;
    if (end < text.size() && text[end] == '.') end = skip_digits(text, end + 1);
    if (whole_end == digits && end <= whole_end + 1) return {};
    end = skip_exponent(text, end);

    NumericPrefix prefix{.has_trailing_data = skip_spaces(text, end) != text.size()};
    if (text[start] == '+') ++start;
    if (end == whole_end) {
        int64_t integer = 0;
        const bool may_fit = end - digits < kLongestIntText || text[digits] == '0';
        const bool fits =
            may_fit && std::from_chars(text.data() + start, text.data() + end, integer).ec == std::errc();
        // For PHP the least int overflows if anything follows it.
        if (fits && (integer != INT64_MIN || end == text.size())) {
            prefix.number = integer;
            return prefix;
        }
        prefix.overflowed = true;
    }
    prefix.number = read_float(text.substr(start, end - start));
    return prefix;
}

} // namespace

NumericPrefix parse_numeric_prefix(std::string_view text) {
    // Most numeric strings are a few digits, perhaps with a fraction.
    if (text.size() < kLongestIntText) {
        const Digits digits = leading_digits(text);
        if (digits.count == text.size() && !text.empty()) return {.number = digits.number};
        const bool has_point = digits.count != 0 && digits.count < text.size() && text[digits.count] == '.';
        if (double real = 0; has_point && is_whole_float(text, real)) return {.number = real};
    }
    return read_any_prefix(text);
}

Value parse_numeric(std::string_view text) {
    if (text.empty() || text[0] > '9') return {};
    NumericPrefix prefix = parse_numeric_prefix(text);
    return prefix.has_trailing_data ? Value() : std::move(prefix.number);
}

StringRef int_to_string(int64_t number) {
    constexpr size_t kLongestSmallText = std::numeric_limits<int32_t>::digits10 + 2;
    if (static_cast<uint64_t>(number) < 10) return String::character('0' + number);
    // Two sizes of block serve all, so the digits can be written in place.
    const size_t room = number == static_cast<int32_t>(number) ? kLongestSmallText : kLongestIntText;
    StringRef text = String::uninitialized(0, room);
    char* digits = text->mutable_data();
    text->set_size(write_int(digits, number) - digits);
    return text;
}

std::string format_float(double number, int precision) {
    if (std::isnan(number)) return "NAN";
    std::string text = std::signbit(number) ? "-" : "";
    if (std::isinf(number)) return text + "INF";
    if (number == 0) return text + "0";

    precision = precision < 0 ? kShortest : std::clamp(precision, 1, kMaxPrecision);
    const Decimal decimal(std::fabs(number), precision);
    const int fixed_digits = precision == kShortest ? kShortestFixedDigits : precision;
    if (decimal.exponent < kSmallestFixedExponent || decimal.exponent >= fixed_digits) {
        append_with_exponent(text, decimal);
    } else {
        append_fixed(text, decimal);
    }
    return text;
}

std::string float_to_string(double number) {
    const int precision = runtime().settings.precision;
    std::string text = format_float(number, precision);
    // PHP cuts even "-INF" and "NAN" to the precision.
    if (!std::isfinite(number) && precision != kShortest) text = text.substr(0, std::max(precision, 1));
    return text;
}

std::string float_to_exact_string(double number) {
    return format_float(number, runtime().settings.serialize_precision);
}

} // namespace calf
