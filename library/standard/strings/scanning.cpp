#include "library/standard/strings/scanning.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/support/small_vector.h"
#include "runtime/values/heap_vector.h"

namespace calf {
namespace {

constexpr ByteSet kSpaces = ByteSet::where(is_space);
constexpr ByteSet kDigits = ByteSet::where(is_digit);
constexpr ByteSet kConversions("ndDioxXufeEgsc");
constexpr size_t kLongestNumber = 63;
constexpr size_t kLargestPosition = 255; // For "%2$d" with no variables, where it sizes the result.

// One step of a format: a conversion, or a byte to match.
struct Directive {
    char conversion = '\0'; // NUL for a literal.
    std::string_view text;  // The literal, or what stands between the brackets of a set.
    size_t width = 0;       // 0 for any.
    std::optional<size_t> target;
};

// Checks a whole format, since PHP refuses a bad one before it assigns anything.
class FormatParser {
public:
    FormatParser(std::string_view format, size_t variable_count)
        : format_(format), variable_count_(variable_count) {}

    HeapVector<Directive> parse() {
        constexpr size_t kUsualCount = 8;
        HeapVector<Directive> directives;
        directives.reserve(kUsualCount);
        while (at_ < format_.size()) {
            if (accept('%') && peek_at(format_, at_) != '%') {
                read_conversion(directives.emplace_back());
            } else {
                directives.emplace_back().text = format_.substr(at_++, 1);
            }
        }
        check_assignments();
        return directives;
    }

    size_t target_count() const { return assignments_.size(); }

private:
    bool accept(char expected) {
        if (peek_at(format_, at_) != expected) return false;
        ++at_;
        return true;
    }

    size_t read_number() {
        size_t number = 0;
        for (; is_digit(peek_at(format_, at_)); ++at_) {
            number = std::min<size_t>(number * 10 + (format_[at_] - '0'), UINT32_MAX);
        }
        return number;
    }

    size_t read_target() {
        const size_t digits_end = kDigits.skip_members(format_, at_);
        const bool is_positional = digits_end > at_ && peek_at(format_, digits_end) == '$';
        if (is_positional_ == !is_positional)
            throw_value_error(R"(cannot mix "%" and "%n$" conversion specifiers)");
        is_positional_ = is_positional;
        if (!is_positional) {
            if (variable_count_ > 0 && assignments_.size() >= variable_count_) {
                throw_value_error("Different numbers of variable names and field specifiers");
            }
            return assignments_.size();
        }
        const size_t position = read_number();
        accept('$');
        if (position == 0 || position > (variable_count_ > 0 ? variable_count_ : kLargestPosition)) {
            throw_value_error(R"("%n$" argument index out of range)");
        }
        return position - 1;
    }

    std::string_view read_set() {
        const size_t start = at_;
        accept('^');
        accept(']');
        const size_t end = format_.find(']', at_);
        if (end == kNotFound) throw_value_error("Unmatched [ in format string");
        at_ = end + 1;
        return format_.substr(start, end - start);
    }

    void read_conversion(Directive& directive) {
        if (!accept('*')) directive.target = read_target();
        directive.width = read_number();
        if (!accept('l') && !accept('L')) accept('h');
        directive.conversion = peek_at(format_, at_++);
        if (directive.conversion == '[') {
            directive.text = read_set();
        } else if (!kConversions.contains(directive.conversion)) {
            throw_value_error("Bad scan conversion character \"{}",
                              until_nul(std::string{directive.conversion, '"'}));
        }
        if (directive.target) {
            assignments_.resize(std::max<size_t>(assignments_.size(), *directive.target + 1));
            ++assignments_[*directive.target];
        }
    }

    void check_assignments() {
        assignments_.resize(std::max<size_t>(assignments_.size(), variable_count_));
        for (size_t count : assignments_) {
            if (count > 1)
                throw_value_error(R"(Variable is assigned by multiple "%n$" conversion specifiers)");
            if (count == 0 && variable_count_ > 0)
                throw_value_error("Variable is not assigned by any conversion specifiers");
        }
    }

    std::string_view format_;
    size_t variable_count_;
    size_t at_ = 0;
    std::optional<bool> is_positional_;
    SmallVector<size_t, 8> assignments_; // By target.
};

// In "a-c-e" both ranges start at the "a", as they do in PHP.
ByteSet parse_set(std::string_view members) {
    const bool is_negated = members.starts_with('^');
    members.remove_prefix(is_negated ? 1 : 0);
    ByteSet set;
    char range_start = members.front();
    const bool starts_with_literal = range_start == ']' || range_start == '-';
    if (starts_with_literal) set.add(range_start);
    for (size_t at = starts_with_literal ? 1 : 0; at < members.size(); ++at) {
        if (peek_at(members, at + 1) == '-') {
            range_start = members[at];
        } else if (members[at] != '-') {
            set.add(members[at]);
        } else if (++at == members.size()) {
            set.add(range_start);
            set.add('-');
        } else {
            const auto [low, high] = std::minmax({byte_of(range_start), byte_of(members[at])});
            set.add_range(static_cast<char>(low), static_cast<char>(high));
        }
    }
    return is_negated ? ByteSet::where([&set](char byte) { return !set.contains(byte); }) : set;
}

// What a conversion read from the start of a field. If it failed, `value` is Undef and `size` is how far it
// got.
struct Scanned {
    size_t size;
    Value value = Value::undef();
};

size_t skip_sign(std::string_view text, size_t at) {
    return peek_at(text, at) == '+' || peek_at(text, at) == '-' ? at + 1 : at;
}

int base_of(char conversion, std::string_view digits) {
    if (to_lower(conversion) == 'x') return 16;
    if (conversion == 'o') return 8;
    if (conversion != 'i' || !digits.starts_with('0')) return 10;
    return to_lower(peek_at(digits, 1)) == 'x' ? 16 : 8;
}

Scanned scan_integer(std::string_view field, char conversion) {
    const size_t start = skip_sign(field, 0);
    const int base = base_of(conversion, field.substr(start));
    size_t end = start;
    // PHP takes a "0x" only where no sign comes before it.
    if (base == 16 && field.starts_with('0') && to_lower(peek_at(field, 1)) == 'x' &&
        is_hex_digit(peek_at(field, 2))) {
        end = 2;
    }
    while (is_hex_digit(peek_at(field, end)) && hex_digit_value(field[end]) < base) {
        ++end;
    }
    if (end == start) return {end};
    const std::string digits(field.substr(0, end));
    if (conversion != 'u') return {end, std::strtoll(digits.c_str(), nullptr, base)};
    const uint64_t number = std::strtoull(digits.c_str(), nullptr, base);
    return {end, number > INT64_MAX ? Value(std::to_string(number)) : Value(number)};
}

Scanned scan_float(std::string_view field) {
    const size_t start = skip_sign(field, 0);
    size_t end = kDigits.skip_members(field, start);
    const bool has_point = peek_at(field, end) == '.';
    if (has_point) end = kDigits.skip_members(field, end + 1);
    if (end - start == size_t{has_point}) return {end};
    if (to_lower(peek_at(field, end)) == 'e') {
        const size_t exponent = skip_sign(field, end + 1);
        if (is_digit(peek_at(field, exponent))) end = kDigits.skip_members(field, exponent);
    }
    return {end, to_float(Value(field.substr(0, end)))};
}

Scanned scan_field(std::string_view input, const Directive& directive) {
    const char conversion = directive.conversion;
    const std::string_view field =
        input.substr(0, directive.width > 0 ? directive.width : (conversion == 'c' ? 1 : kNotFound));
    if (conversion == '[') {
        const size_t size = parse_set(directive.text).skip_members(field);
        return size > 0 ? Scanned{size, field.substr(0, size)} : Scanned{0};
    }
    if (conversion == 's' || conversion == 'c') {
        const size_t size = kSpaces.next_member(field);
        return {size, field.substr(0, size)};
    }
    const std::string_view number = field.substr(0, kLongestNumber);
    const bool is_float = conversion == 'f' || to_lower(conversion) == 'e' || conversion == 'g';
    return is_float ? scan_float(number) : scan_integer(number, conversion);
}

class Scanner {
public:
    explicit Scanner(std::string_view input) : input_(input) {}

    // False if the input does not match. A conversion leaves what it read in `value`.
    bool step(const Directive& directive, Value& value) {
        const char conversion = directive.conversion;
        if (conversion == '\0') return match_literal(directive.text[0]);
        if (conversion == 'n') {
            value = at_;
            return true;
        }
        if (conversion != 'c' && conversion != '[') at_ = kSpaces.skip_members(input_, at_);
        if (at_ == input_.size()) return false;
        Scanned scanned = scan_field(input_.substr(at_), directive);
        at_ += scanned.size;
        value = std::move(scanned.value);
        return !value.is_undef();
    }

    bool is_at_end() const { return at_ == input_.size(); }

private:
    bool match_literal(char literal) {
        if (is_space(literal)) {
            at_ = kSpaces.skip_members(input_, at_);
            return true;
        }
        if (peek_at(input_, at_) != literal) return false;
        ++at_;
        return true;
    }

    std::string_view input_;
    size_t at_ = 0;
};

constexpr Builtin kScanningFunctions[] = {
    builtin<scan_formatted>("sscanf(string $string, string $format, mixed &...$vars): array|int|null"),
};

} // namespace

Value scan_formatted(std::string_view input, std::string_view format, std::span<Value> variables) {
    FormatParser parser(until_nul(format), variables.size());
    const HeapVector<Directive> directives = parser.parse();
    ArrayRef results = Array::make(variables.empty() ? parser.target_count() : 0);
    while (variables.empty() && results->size() < parser.target_count()) {
        results->append({});
    }
    Scanner scanner(until_nul(input));
    int64_t conversions = 0;
    for (const Directive& directive : directives) {
        Value value;
        if (!scanner.step(directive, value)) {
            if (conversions == 0 && scanner.is_at_end()) return variables.empty() ? Value() : Value(-1);
            break;
        }
        if (directive.conversion != '\0') ++conversions;
        if (!directive.target) continue;
        if (variables.empty()) {
            results->set(*directive.target, std::move(value));
        } else {
            variables[*directive.target].as_reference().assign(std::move(value));
        }
    }
    return variables.empty() ? Value(std::move(results)) : Value(conversions);
}

void add_scanning_functions(Library& library) {
    library.add(kStringsArea, kScanningFunctions);
}

} // namespace calf
