#include <charconv>
#include <cmath>

#include "library/filter/filters.h"
#include "library/standard/strings/text.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

// Reading ints, floats and bools.
namespace calf::filter {
namespace {

constexpr std::string_view kPadding = " \t\r\v\n";
constexpr ByteSet kDecimalDigits = ByteSet::where(is_digit);

template <typename Int>
std::optional<int64_t> read_whole(std::string_view digits, int base) {
    Int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return static_cast<int64_t>(number);
}

std::optional<int64_t> read_int(std::string_view text, const Options& options) {
    if (text == "0" || text == "+0" || text == "-0") return 0;
    if (text.starts_with('0')) {
        const char mark = to_lower(text[1]);
        if (mark == 'x' && options.has(kAllowHex)) return read_whole<uint64_t>(text.substr(2), 16);
        if (options.has(kAllowOctal)) return read_whole<uint64_t>(text.substr(mark == 'o' ? 2 : 1), 8);
        return std::nullopt;
    }
    const char first_digit = peek_at(text, text.starts_with('+') || text.starts_with('-') ? 1 : 0);
    if (first_digit < '1' || first_digit > '9') return std::nullopt;
    return read_whole<int64_t>(text.substr(text.starts_with('+') ? 1 : 0), 10);
}

template <typename Number>
Filtered if_in_range(Number number, const Options& options, Number (*cast)(const Value&)) {
    const Value least = options.find("min_range");
    const Value most = options.find("max_range");
    if ((!least.is_undef() && number < cast(least)) || (!most.is_undef() && number > cast(most)))
        return std::nullopt;
    return Value(number);
}

// Brings a float into the form that PHP reads.
class FloatReader {
public:
    explicit FloatReader(std::string_view text) : rest_(text) {}

    // Null if the text is no float.
    StringRef read(char point, std::string_view separators) {
        copy_one_of("+-");
        if (!copy_groups(point, separators)) return nullptr;
        if (rest_.starts_with(point)) {
            rest_.remove_prefix(1);
            out_ << '.';
            copy_digits();
        }
        if (copy_one_of("eE")) {
            copy_one_of("+-");
            copy_digits();
        }
        return rest_.empty() ? out_.take() : nullptr;
    }

private:
    bool copy_one_of(std::string_view bytes) {
        if (rest_.empty() || bytes.find(rest_[0]) == kNotFound) return false;
        out_ << rest_[0];
        rest_.remove_prefix(1);
        return true;
    }

    size_t copy_digits() {
        const size_t count = kDecimalDigits.skip_members(rest_);
        out_ << rest_.substr(0, count);
        rest_.remove_prefix(count);
        return count;
    }

    bool copy_groups(char point, std::string_view separators) {
        constexpr size_t kGroupSize = 3;
        for (bool is_first = true;; is_first = false) {
            const size_t count = copy_digits();
            if (!is_first && count != kGroupSize) return false;
            if (rest_.empty() || rest_[0] == point || to_lower(rest_[0]) == 'e') return true;
            if (separators.find(rest_[0]) == kNotFound || count < 1 || count > kGroupSize) return false;
            rest_.remove_prefix(1);
        }
    }

    std::string_view rest_;
    StringBuilder out_;
};

} // namespace

std::optional<char> character_option(const Options& options, std::string_view name) {
    const Value option = options.find(name);
    if (!option.is_string()) return std::nullopt;
    if (option.as_string().size() != 1)
        throw_value_error("{}(): \"{}\" option must be one character long", running_function_name(), name);
    return option.as_string().view()[0];
}

Filtered validate_int(const String& text, const Options& options) {
    const std::optional<int64_t> number = read_int(without_ends(text, kPadding), options);
    return number ? if_in_range(*number, options, to_int) : std::nullopt;
}

Filtered validate_bool(const String& text, const Options& /*options*/) {
    const std::string_view word = without_ends(text, kPadding);
    if (word.empty() || lists_name("0 no off false", word)) return Value(false);
    if (lists_name("1 yes on true", word)) return Value(true);
    return std::nullopt;
}

Filtered validate_float(const String& text, const Options& options) {
    const std::string_view written = without_ends(text, kPadding);
    if (written.empty()) return std::nullopt;
    const char point = character_option(options, "decimal").value_or('.');
    const Value thousand = options.find("thousand");
    const std::string_view separators = thousand.is_string() ? thousand.as_string().view() : "',.";
    if (separators.empty())
        throw_value_error("{}(): \"thousand\" option must not be empty", running_function_name());
    const StringRef plain = FloatReader(written).read(point, options.has(kAllowThousand) ? separators : "");
    const Value parsed = plain ? parse_numeric(*plain) : Value();
    if (parsed.is_null()) return std::nullopt;
    const double number = to_float(parsed);
    const bool has_underflowed = number == 0 && plain->view().find_first_of("123456789") != kNotFound;
    if (!std::isfinite(number) || has_underflowed) return std::nullopt;
    return if_in_range(number, options, to_float);
}

} // namespace calf::filter
