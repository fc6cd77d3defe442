#include "frontend/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>

#include "frontend/characters.h"

namespace calf {
namespace {

using namespace chars;

struct Digits {
    std::string_view text;
    int base;
};

Digits integer_digits(std::string_view text) {
    if (const int base = prefixed_base(text)) return {text.substr(2), base};
    return {text, text[0] == '0' ? 8 : 10};
}

bool is_integer_syntax(std::string_view text) {
    return prefixed_base(text) != 0 || text.find_first_of(".eE") == std::string_view::npos;
}

// For a number that is too far from 1 to be a float: on which side it lies.
bool is_below_one(const std::string& digits) {
    const size_t mantissa_end = std::min(digits.find_first_of("eE"), digits.size());
    const auto point = static_cast<double>(std::min(digits.find('.'), mantissa_end));
    const auto first_digit = static_cast<double>(digits.find_first_not_of("0."));
    const double exponent =
        mantissa_end < digits.size() ? std::strtod(&digits[mantissa_end + 1], nullptr) : 0;
    return point - first_digit + exponent < 0;
}

double decimal_value(std::string_view text) {
    std::string digits(text);
    std::erase(digits, '_');
    double value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc{}) return value;
    return is_below_one(digits) ? 0.0 : std::numeric_limits<double>::infinity();
}

// PHP encodes surrogates too, which Unicode libraries refuse.
void append_utf8(std::string& out, uint32_t code_point) {
    if (code_point < 0x80) {
        out += static_cast<char>(code_point);
        return;
    }
    const int continuations = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    out += static_cast<char>((0xFF80 >> continuations) | (code_point >> (6 * continuations)));
    for (int i = continuations - 1; i >= 0; --i) {
        out += static_cast<char>(0x80 | ((code_point >> (6 * i)) & 0x3F));
    }
}

class Unescaper {
public:
    Unescaper(std::string_view text, char quote, uint32_t line, std::vector<SyntaxWarning>& warnings)
        : text_(text), quote_(quote), line_(line), warnings_(warnings) {}

    std::string run() {
        out_.reserve(text_.size());
        while (position_ < text_.size()) {
            const char c = text_[position_++];
            if (c != '\\' || position_ == text_.size() || !read_escape()) out_ += c;
        }
        return std::move(out_);
    }

private:
    char peek(size_t ahead = 0) const {
        return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
    }

    uint32_t current_line() {
        line_ += count_line_breaks(text_.substr(counted_, position_ - counted_));
        counted_ = position_;
        return line_;
    }

    // False if the backslash before the current character stands for itself.
    bool read_escape() {
        constexpr std::string_view kLetters = "nrtvef\\$";
        constexpr std::string_view kMeanings = "\n\r\t\v\x1B\f\\$";
        const char c = peek();
        if (const size_t index = kLetters.find(c); index != std::string_view::npos) {
            out_ += kMeanings[index];
            ++position_;
        } else if (c == quote_ && quote_ != '\0') {
            out_ += text_[position_++];
        } else if (to_lower(c) == 'x' && digit_value(peek(1)) < 16) {
            ++position_;
            out_ += static_cast<char>(read_digits(16, 2));
        } else if (digit_value(c) < 8) {
            read_octal();
        } else if (c == 'u' && peek(1) == '{') {
            read_code_point();
        } else {
            return false;
        }
        return true;
    }

    uint32_t read_digits(int base, size_t most) {
        uint32_t value = 0;
        for (size_t count = 0; count < most && digit_value(peek()) < base; ++count) {
            value = std::min<uint32_t>(value * base + digit_value(text_[position_++]), kMaxCodePoint + 1);
        }
        return value;
    }

    void read_octal() {
        const uint32_t value = read_digits(8, 3);
        if (value > 0xFF) {
            warnings_.push_back(
                {fmt::format("Octal escape sequence overflow \\{:o} is greater than \\377", value),
                 current_line()});
        }
        out_ += static_cast<char>(value);
    }

    void read_code_point() {
        position_ += 2;
        const size_t start = position_;
        const uint32_t code_point = read_digits(16, text_.size());
        if (position_ == start || peek() != '}') {
            throw SyntaxError{"Invalid UTF-8 codepoint escape sequence", current_line()};
        }
        if (code_point > kMaxCodePoint) {
            throw SyntaxError{"Invalid UTF-8 codepoint escape sequence: Codepoint too large", current_line()};
        }
        ++position_;
        append_utf8(out_, code_point);
    }

    static constexpr uint32_t kMaxCodePoint = 0x10FFFF;

    std::string_view text_;
    char quote_;
    uint32_t line_; // the line at `counted_`
    std::vector<SyntaxWarning>& warnings_;
    size_t position_ = 0;
    size_t counted_ = 0;
    std::string out_;
};

// A complete line of nothing but blanks may be indented less than the rest.
std::string_view strip_line(std::string_view text, bool is_complete, std::string_view indentation,
                            uint32_t line) {
    for (size_t i = 0; i < indentation.size(); ++i) {
        if (i == text.size() && is_complete) return {};
        if (i == text.size() || !is_blank(text[i])) {
            throw SyntaxError{
                fmt::format("Invalid body indentation level (expecting an indentation level of at least {})",
                            indentation.size()),
                line};
        }
        if (text[i] != indentation[i]) throw mixed_indentation_error(line);
    }
    return text.substr(indentation.size());
}

} // namespace

int prefixed_base(std::string_view text) {
    if (text.size() < 2 || text[0] != '0') return 0;
    switch (to_lower(text[1])) {
    case 'x':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 0;
    }
}

bool is_malformed_octal(std::string_view text) {
    return text[0] == '0' && prefixed_base(text) == 0 && is_integer_syntax(text) &&
           text.find_first_of("89") != std::string_view::npos;
}

std::optional<int64_t> integer_literal_value(std::string_view text) {
    const auto [digits, base] = integer_digits(text);
    int64_t value = 0;
    for (const char c : digits) {
        if (c == '_') continue;
        if (digit_value(c) >= base) break;
        if (__builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit_value(c), &value)) {
            return std::nullopt;
        }
    }
    return value;
}

double float_literal_value(std::string_view text) {
    const auto [digits, base] = integer_digits(text);
    if (base == 10 || !is_integer_syntax(text)) return decimal_value(text);
    // For octal and binary PHP rounds twice: it adds a digit's character code, and then takes off zero's.
    double value = 0;
    for (const char c : digits) {
        if (c == '_') continue;
        value = base == 16 ? value * base + digit_value(c) : value * base + c - '0';
    }
    return value;
}

std::string unescape_single_quoted(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\' && i + 1 < text.size() && (text[i + 1] == '\\' || text[i + 1] == '\'')) ++i;
        out += text[i];
    }
    return out;
}

std::string unescape_double_quoted(std::string_view text, char quote, uint32_t line,
                                   std::vector<SyntaxWarning>& warnings) {
    return Unescaper(text, quote, line, warnings).run();
}

std::string strip_indentation(const HeredocText& part, std::string_view indentation) {
    std::string out;
    std::string_view rest = part.text;
    for (uint32_t line = part.line;; ++line) {
        const size_t length = std::min(rest.find_first_of("\r\n"), rest.size());
        const std::string_view text = rest.substr(0, length);
        const std::string_view line_break = rest.substr(length, line_break_length(rest.substr(length)));
        const bool is_indented = part.starts_line || line != part.line;
        out +=
            is_indented ? strip_line(text, !line_break.empty() || part.ends_line, indentation, line) : text;
        if (line_break.empty()) return out;
        out += line_break;
        rest.remove_prefix(length + line_break.size());
    }
}

SyntaxError mixed_indentation_error(uint32_t line) {
    return {"Invalid indentation - tabs and spaces cannot be mixed", line};
}

} // namespace calf
