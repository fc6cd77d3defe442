#include "library/standard/strings/formatting.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <utility>

#include "library/standard/arrays/elements.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr int kDefaultPrecision = 6;
constexpr int kMaxPrecision = 53;
constexpr int kShortestPrecision = -1;

// What stands between a % and its conversion letter.
struct Field {
    size_t width = 0;
    std::optional<int> precision;
    bool has_bare_point = false; // As in "%.f", which only floats take for a precision of 0.
    char padding = ' ';
    bool aligns_left = false;
    bool shows_plus = false;
};

size_t expected_size(std::string_view format, std::span<const Value> values) {
    constexpr size_t kUsualFieldSize = 8;
    size_t size = format.size() + kUsualFieldSize;
    for (const Value& value : values) {
        const bool is_copied = value.is_string() && !value.as_string().is_long();
        size += is_copied ? value.as_string().size() : kUsualFieldSize;
    }
    return size;
}

class Formatter {
public:
    Formatter(std::string_view format, std::span<const Value> values)
        : format_(format), values_(values), out_(expected_size(format, values)) {}

    // Null if the format needs more values than there are.
    StringRef run();
    size_t required_count() const { return required_count_; }

private:
    char peek() const { return peek_at(format_, at_); }
    size_t next_percent() const;
    bool accept(char expected);
    std::optional<int> read_number();
    std::optional<size_t> read_position();
    const Value* take_value(std::optional<size_t> position);
    void read_flags(Field& field);
    bool read_width(Field& field);
    bool read_precision(Field& field);
    bool convert_bare();
    void convert_next();
    void convert(const Value& value, const Field& field);

    void write_padded(std::string_view text, const Field& field, bool has_sign = false);
    void write_string(const Value& value, const Field& field);
    void write_long_string(const String& text);
    void write_decimal(int64_t number, bool is_signed, Field field);
    void write_in_base(int64_t number, int base, bool is_uppercase, const Field& field);
    void write_float(double number, char conversion, Field field);

    std::string_view format_;
    std::span<const Value> values_;
    StringRef start_;   // The result up to the last long string in it, if there is one.
    StringBuilder out_; // The rest.
    size_t at_ = 0;
    size_t next_value_ = 0;
    size_t required_count_ = 0;
};

StringRef Formatter::run() {
    while (at_ < format_.size()) {
        const size_t start = std::exchange(at_, next_percent());
        out_ << std::string_view(format_.data() + start, at_ - start);
        if (!accept('%')) break;
        if (accept('%')) {
            out_ << '%';
        } else if (!convert_bare()) {
            convert_next();
        }
    }
    if (required_count_ > values_.size()) return nullptr;
    if (!start_) return out_.take();
    String::append(start_, out_.view());
    return std::move(start_);
}

// Most are nearer than a call of memchr() is worth.
size_t Formatter::next_percent() const {
    constexpr size_t kNear = 8;
    size_t at = at_;
    for (const size_t end = std::min(at + kNear, format_.size()); at < end; ++at) {
        if (format_[at] == '%') return at;
    }
    return std::min(format_.find('%', at), format_.size());
}

bool Formatter::accept(char expected) {
    if (peek() != expected) return false;
    ++at_;
    return true;
}

// Nothing if the number is too large.
std::optional<int> Formatter::read_number() {
    int64_t number = 0;
    for (; is_digit(peek()); ++at_) {
        number = std::min<int64_t>(number * 10 + (peek() - '0'), INT_MAX);
    }
    return number < INT_MAX ? std::optional<int>(number) : std::nullopt;
}

// The index that a "2$" names, if one stands here.
std::optional<size_t> Formatter::read_position() {
    const size_t start = at_;
    const std::optional<int> number = read_number();
    if (!accept('$')) {
        at_ = start;
        return std::nullopt;
    }
    if (number.value_or(0) == 0) {
        throw_value_error("Argument number specifier must be greater than zero and less than {}", INT_MAX);
    }
    return *number - 1;
}

const Value* Formatter::take_value(std::optional<size_t> position) {
    const size_t index = position ? *position : next_value_++;
    if (index < values_.size()) return &values_[index].deref();
    required_count_ = std::max(required_count_, index + 1);
    return nullptr;
}

void Formatter::read_flags(Field& field) {
    for (;; ++at_) {
        const char flag = peek();
        if (flag == ' ' || flag == '0') {
            field.padding = flag;
        } else if (flag == '-') {
            field.aligns_left = true;
        } else if (flag == '+') {
            field.shows_plus = true;
        } else if (flag == '\'') {
            if (++at_ == format_.size()) throw_value_error("Missing padding character");
            field.padding = peek();
        } else {
            return;
        }
    }
}

// False if the width is to come from a value that is missing.
bool Formatter::read_width(Field& field) {
    int64_t width = 0;
    if (accept('*')) {
        const Value* value = take_value(read_position());
        if (!value) return false;
        if (!value->is_int()) throw_value_error("Width must be an integer");
        width = value->as_int();
    } else {
        width = read_number().value_or(-1);
    }
    if (width < 0 || width > INT_MAX) throw_value_error("Width must be between 0 and {}", INT_MAX);
    field.width = static_cast<size_t>(width);
    return true;
}

// False if the precision is to come from a value that is missing.
bool Formatter::read_precision(Field& field) {
    if (!accept('.')) return true;
    if (peek() != '*' && !is_digit(peek())) {
        field.has_bare_point = true;
        return true;
    }
    if (!accept('*')) {
        field.precision = read_number();
        if (!field.precision) throw_value_error("Precision must be between 0 and {}", INT_MAX);
        return true;
    }
    const Value* value = take_value(read_position());
    if (!value) return false;
    if (!value->is_int()) throw_value_error("Precision must be an integer");
    if (value->as_int() < kShortestPrecision || value->as_int() > INT_MAX) {
        throw_value_error("Precision must be between -1 and {}", INT_MAX);
    }
    field.precision = static_cast<int>(value->as_int());
    return true;
}

// Most conversions are a %s of a short string or a %d of an int. False, with nothing done, for any other.
bool Formatter::convert_bare() {
    if (next_value_ >= values_.size()) return false;
    const Value& value = values_[next_value_];
    const char conversion = peek();
    const bool is_text = conversion == 's' && value.is_string() && !value.as_string().is_long();
    if (!is_text && !(value.is_int() && (conversion == 'd' || conversion == 's'))) return false;
    ++at_;
    ++next_value_;
    if (is_text) {
        out_ << value.as_string();
    } else {
        out_.append_int(value.as_int());
    }
    return true;
}

void Formatter::convert_next() {
    Field field;
    std::optional<size_t> position;
    if (!is_alpha(peek())) {
        position = read_position();
        read_flags(field);
        if (!read_width(field) || !read_precision(field)) return;
    }
    accept('l');
    const Value* value = take_value(position);
    if (!value) return;
    if (field.precision == kShortestPrecision && to_lower(peek()) != 'g' && to_lower(peek()) != 'h') {
        throw_value_error("Precision -1 is only supported for %g, %G, %h and %H");
    }
    if (at_ == format_.size()) throw_value_error("Missing format specifier at end of string");
    convert(*value, field);
}

void Formatter::convert(const Value& value, const Field& field) {
    const auto as_int = [&value] { return value.is_int() ? value.as_int() : to_int(value); };
    switch (const char conversion = format_[at_++]) {
    case 's':
        return write_string(value, field);
    case 'd':
    case 'u':
        return write_decimal(as_int(), conversion == 'd', field);
    case 'b':
        return write_in_base(as_int(), 2, false, field);
    case 'o':
        return write_in_base(as_int(), 8, false, field);
    case 'x':
    case 'X':
        return write_in_base(as_int(), 16, conversion == 'X', field);
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G':
    case 'h':
    case 'H':
        return write_float(to_float(value), conversion, field);
    case 'c':
        out_ << static_cast<char>(as_int());
        return;
    case '%':
        out_ << '%';
        return;
    default:
        throw_value_error("Unknown format specifier \"{}", until_nul(std::string{conversion, '"'}));
    }
}

void Formatter::write_padded(std::string_view text, const Field& field, bool has_sign) {
    if (field.width <= text.size()) {
        out_ << text;
        return;
    }
    if (field.width + out_.size() >= INT_MAX) fatal_error("Field width {} is too long", field.width);
    const size_t gap = field.width - text.size();
    // Zeros go between the sign and the digits.
    const size_t before_gap = field.aligns_left ? text.size() : size_t{has_sign && field.padding == '0'};
    out_ << text.substr(0, before_gap);
    out_.append_repeated(field.padding, gap);
    out_ << text.substr(before_gap);
}

// As `.` would, so that `$s = sprintf('%s...', $s)` does not copy $s.
void Formatter::write_long_string(const String& text) {
    if (start_) {
        String::append(start_, out_.view());
        String::join(start_, text);
    } else {
        start_ = String::prepend(out_.view(), text);
    }
    out_.truncate(0);
}

void Formatter::write_string(const Value& value, const Field& field) {
    const StringRef text = value.is_string() ? StringRef(value.as_string()) : to_string(value);
    if (text->is_long() && !field.precision && field.width <= text->size()) return write_long_string(*text);
    write_padded(field.precision ? text->view().substr(0, *field.precision) : text->view(), field);
}

void Formatter::write_decimal(int64_t number, bool is_signed, Field field) {
    char buffer[24];
    char* end = buffer;
    if (is_signed) {
        if (field.shows_plus && number >= 0) *end++ = '+';
        end = write_int(end, number);
    } else {
        end = std::to_chars(end, std::end(buffer), static_cast<uint64_t>(number)).ptr;
    }
    if (field.aligns_left && field.padding == '0') field.padding = ' ';
    write_padded({buffer, end}, field, !is_digit(buffer[0]));
}

void Formatter::write_in_base(int64_t number, int base, bool is_uppercase, const Field& field) {
    char buffer[64];
    char* end = std::to_chars(buffer, std::end(buffer), static_cast<uint64_t>(number), base).ptr;
    if (is_uppercase) std::transform(buffer, end, buffer, to_upper);
    // In PHP any precision leaves only the padding.
    write_padded({buffer, field.precision ? buffer : end}, field);
}

// Writes a number that is not negative, and returns the end.
char* write_magnitude(char* out, char* limit, double number, char conversion, int precision) {
    const char style = to_lower(conversion);
    if (style == 'f') return std::to_chars(out, limit, number, std::chars_format::fixed, precision).ptr;
    char* end = nullptr;
    if (style == 'e') {
        end = std::to_chars(out, limit, number, std::chars_format::scientific, precision).ptr;
        // PHP does not pad the exponent to two digits.
        if (end[-2] == '0' && !is_digit(end[-3])) end = std::copy(end - 1, end, end - 2);
    } else {
        end = write_text(out, format_float(number, precision == 0 ? 1 : precision));
    }
    std::transform(out, end, out, is_upper(conversion) ? to_upper : to_lower);
    return end;
}

void Formatter::write_float(double number, char conversion, Field field) {
    int precision = field.precision.value_or(field.has_bare_point ? 0 : kDefaultPrecision);
    if (precision > kMaxPrecision) {
        notice("{}(): Requested precision of {} digits was truncated to PHP maximum of {} digits",
               running_function_name(), precision, kMaxPrecision);
        precision = kMaxPrecision;
    }
    char buffer[400]; // The largest float has 309 digits before its point.
    char* end = buffer;
    const bool keeps_negative_zero = to_lower(conversion) > 'f';
    const bool is_negative = number < 0 || (number == 0 && keeps_negative_zero && std::signbit(number));
    const bool has_sign = is_negative || field.shows_plus;
    const char sign = is_negative ? '-' : '+';
    if (!std::isfinite(number)) {
        // PHP pads neither, and shows a plus only by letting it take the first letter's place.
        end = write_text(end, std::isnan(number) ? "NaN" : is_negative ? "-INF" : "INF");
        if (has_sign && field.padding == '0' && !field.aligns_left) buffer[0] = sign;
        out_ << std::string_view(buffer, end);
        return;
    }
    if (has_sign) *end++ = sign;
    end = write_magnitude(end, std::end(buffer), std::fabs(number), conversion, precision);
    write_padded({buffer, end}, field, has_sign);
}

size_t echo_counting(const StringRef& text) {
    echo(*text);
    return text->size();
}

StringRef php_sprintf(std::string_view format, Arguments values) {
    return format_values(format, values, 1);
}

size_t php_printf(std::string_view format, Arguments values) {
    return echo_counting(format_values(format, values, 1));
}

size_t php_vprintf(std::string_view format, const Array& values) {
    return echo_counting(format_array(format, values));
}

constexpr Builtin kFormattingFunctions[] = {
    builtin<php_sprintf>("sprintf(string $format, mixed ...$values): string"),
    builtin<php_printf>("printf(string $format, mixed ...$values): int"),
    builtin<format_array>("vsprintf(string $format, array $values): string"),
    builtin<php_vprintf>("vprintf(string $format, array $values): int"),
};

} // namespace

StringRef format_values(std::string_view format, std::span<const Value> values, uint32_t leading_arguments) {
    Formatter formatter(format, values);
    if (StringRef text = formatter.run()) return text;
    throw_new("ArgumentCountError",
              fmt::format("{} arguments are required, {} given",
                          formatter.required_count() + leading_arguments, values.size() + leading_arguments));
}

StringRef format_array(std::string_view format, const Array& values) {
    const ArrayRef dense = values.is_dense() ? ArrayRef(values) : arrays::copy_values(values);
    const std::span<const Value> list = arrays::values_of(*dense);
    Formatter formatter(format, list);
    if (StringRef text = formatter.run()) return text;
    throw_value_error("The arguments array must contain {} items, {} given", formatter.required_count(),
                      list.size());
}

void add_formatting_functions(Library& library) {
    library.add(kStringsArea, kFormattingFunctions);
}

} // namespace calf
