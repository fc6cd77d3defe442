#include "library/standard/variables/serialized_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr size_t kTagSize = SerializedText::kTagSize;

size_t count_digits(std::string_view text) {
    return static_cast<size_t>(std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
}

bool is_sign(char byte) {
    return byte == '+' || byte == '-';
}

std::optional<Value> read_int(SerializedText& input) {
    const size_t first_digit = kTagSize + (is_sign(input.peek(kTagSize)) ? 1 : 0);
    const size_t digits = count_digits(input.rest().substr(first_digit));
    if (digits == 0 || input.peek(first_digit + digits) != ';') return std::nullopt;
    input.offset += kTagSize;
    const int64_t number = input.read_integer();
    input.skip(";");
    return number;
}

std::optional<double> parse_float(std::string_view text) {
    if (text == "NAN") return std::numeric_limits<double>::quiet_NaN();
    if (text == "INF") return std::numeric_limits<double>::infinity();
    if (text == "-INF") return -std::numeric_limits<double>::infinity();
    if (text.empty() || is_space(text.front()) || is_space(text.back())) return std::nullopt;
    const Value number = parse_numeric(text);
    if (number.is_null()) return std::nullopt;
    return std::copysign(to_float(number), text.front() == '-' ? -1.0 : 1.0); // "-0" is the int 0.
}

std::optional<Value> read_float(SerializedText& input) {
    const size_t end = input.rest().find(';');
    if (end == std::string_view::npos) return std::nullopt;
    const std::optional<double> number = parse_float(input.rest().substr(kTagSize, end - kTagSize));
    if (number) input.offset += end + 1;
    return number;
}

// Reads a header that measures text, and fails at its digits if the input has no such text.
std::optional<uint64_t> read_text_size(SerializedText& input, bool may_be_empty) {
    const size_t start = input.offset;
    const std::optional<uint64_t> size = input.read_header(":\"");
    if (!size || (*size <= input.rest().size() && (may_be_empty || *size != 0))) return size;
    input.offset = start + kTagSize;
    return std::nullopt;
}

std::optional<Value> read_string(SerializedText& input) {
    const std::optional<std::string_view> text = input.read_quoted(';', true);
    if (!text) return std::nullopt;
    input.skip("\";");
    return *text;
}

// `S:`, where a backslash and two hex digits stand for a byte.
std::optional<Value> read_escaped_string(SerializedText& input) {
    const size_t start = input.offset;
    const std::optional<uint64_t> size = read_text_size(input, true);
    if (!size) return std::nullopt;
    StringBuilder decoded(*size);
    while (decoded.size() < *size) {
        const std::string_view rest = input.rest();
        auto byte = static_cast<unsigned char>(input.peek());
        const bool is_escape = byte == '\\';
        const size_t width = is_escape ? 3 : 1;
        if (rest.size() < width ||
            (is_escape &&
             std::from_chars(&rest[1], rest.data() + width, byte, 16).ptr != rest.data() + width)) {
            input.offset = start;
            return std::nullopt;
        }
        decoded << static_cast<char>(byte);
        input.offset += width;
    }
    if (!input.skip("\"") || !input.skip(";")) return std::nullopt;
    deprecated("{}(): Unserializing the 'S' format is deprecated", running_function_name());
    return decoded.take();
}

} // namespace

std::optional<Value> SerializedText::read_scalar() {
    if (peek(1) == ':') {
        switch (peek()) {
        case 'i':
            return read_int(*this);
        case 'd':
            return read_float(*this);
        case 's':
            return read_string(*this);
        case 'S':
            return read_escaped_string(*this);
        default:
            break;
        }
    }
    if (skip("N;")) return Value();
    if (skip("b:0;")) return Value(false);
    if (skip("b:1;")) return Value(true);
    if (peek() == '}') function_warning("Unexpected end of serialized data");
    return std::nullopt;
}

std::optional<uint64_t> SerializedText::read_header(std::string_view end) {
    if (peek(1) != ':') return std::nullopt;
    uint64_t number = UINT64_MAX;
    const char* digits = text.data() + offset + kTagSize;
    const char* digits_end = std::from_chars(digits, text.end(), number).ptr;
    if (digits_end == digits || !has_mark(digits_end - rest().data(), end)) return std::nullopt;
    offset = digits_end + end.size() - text.data();
    return number;
}

std::optional<std::string_view> SerializedText::read_quoted(char after, bool may_be_empty) {
    const std::optional<uint64_t> size = read_text_size(*this, may_be_empty);
    if (!size) return std::nullopt;
    const std::string_view quoted = rest().substr(0, *size);
    offset += *size;
    if (peek() != '"') return std::nullopt;
    if (peek(1) == after) return quoted;
    ++offset;
    return std::nullopt;
}

int64_t SerializedText::read_integer() {
    if (const Digits digits = leading_digits(rest()); digits.count != 0 && !is_digit(peek(digits.count))) {
        offset += digits.count;
        return digits.number;
    }
    const bool is_negative = peek() == '-';
    if (is_sign(peek())) ++offset;
    const char* first = text.data() + offset - (is_negative ? 1 : 0);
    offset += count_digits(rest());
    int64_t number = 0;
    if (std::from_chars(first, text.data() + offset, number).ec != std::errc::result_out_of_range)
        return number;
    function_warning("Numerical result out of range");
    return is_negative ? INT64_MIN : INT64_MAX;
}

} // namespace calf
