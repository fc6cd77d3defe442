#include "runtime/settings/quantity.h"

#include <fmt/format.h>

#include <charconv>

#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr std::string_view kSpaces = " \t\n\r\v\f";
constexpr std::string_view kMultipliers = "kmg";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

// Removes a prefix that names the base.
int take_base(std::string_view& digits) {
    if (digits.size() < 2 || digits[0] != '0') return 10;
    const char letter = to_lower(digits[1]);
    if (letter != 'x' && letter != 'o' && letter != 'b') return 8;
    digits.remove_prefix(2);
    if (letter == 'x') return 16;
    return letter == 'o' ? 8 : 2;
}

Quantity lenient(int64_t value, std::string_view text, std::string_view fault, std::string_view reading) {
    return {value, fmt::format(R"(Invalid quantity "{}"{}, interpreting as "{}" for backwards compatibility)",
                               text, fault, reading)};
}

} // namespace

Quantity parse_quantity(std::string_view text) {
    std::string_view digits = trimmed(text);
    if (digits.empty()) return {};
    const bool is_negative = digits[0] == '-';
    if (is_negative || digits[0] == '+') digits.remove_prefix(1);
    const int base = take_base(digits);
    if (digits.empty() && base != 10) return lenient(0, text, ": no digits after base prefix", "0");

    uint64_t magnitude = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, base);
    if (end == digits.data()) return lenient(0, text, ": no valid leading digits", "0");
    if (error != std::errc()) magnitude = INT64_MAX;
    const uint64_t number = is_negative ? 0 - magnitude : magnitude;

    const std::string_view suffix = trimmed(digits.substr(end - digits.data()));
    if (suffix.empty()) return {static_cast<int64_t>(number)};
    const std::string_view reading = text.substr(0, suffix.data() - text.data());
    const size_t multiplier = kMultipliers.find(to_lower(suffix.back()));
    if (multiplier == std::string_view::npos) {
        const std::string fault = fmt::format(R"(: unknown multiplier "{}")", suffix.back());
        return lenient(static_cast<int64_t>(number), text, fault, reading);
    }
    const auto value = static_cast<int64_t>(number << 10 * (multiplier + 1));
    if (suffix.size() > 1) return lenient(value, text, "", std::string(reading) + suffix.back());
    return {value};
}

} // namespace calf
