#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "runtime/operations/conversions.h"

namespace calf::arrays {
namespace {

double finite_argument(double number, uint32_t position) {
    if (!std::isfinite(number)) {
        throw_argument_value_error(position, "must be a finite number, {} provided",
                                   std::isnan(number) ? "NAN" : "INF");
    }
    return number;
}

struct Stride {
    explicit Stride(const Value& step) : is_negative(to_float(step) < 0) {
        if (step.is_int() && step.as_int() == INT64_MIN) {
            throw_argument_value_error(3, "must be greater than {}", INT64_MIN);
        }
        real = std::fabs(finite_argument(to_float(step), 3));
        if (real == 0) throw_argument_value_error(3, "cannot be 0");
        if (step.is_int()) {
            whole = std::abs(step.as_int());
        } else if (float_fits_int(real) && std::trunc(real) == real) {
            whole = float_to_int(real);
        }
    }

    // For ends that differ.
    void check(bool is_increasing, bool exceeds_span) const {
        if (is_increasing && is_negative)
            throw_argument_value_error(3, "must be greater than 0 for increasing ranges");
        if (exceeds_span) {
            throw_argument_value_error(
                3, "must be less than the range spanned by argument #1 ($start) and argument #2 ($end)");
        }
    }

    bool is_negative;
    double real = 0;
    std::optional<uint64_t> whole; // Unless it has a fraction.
};

// One end of a range. A digit can be either a number or a character.
struct RangeEnd {
    RangeEnd(const Value& given, uint32_t position) : number(given) {
        if (given.is_string()) read_text(given.as_string(), position);
        if (number.is_float()) finite_argument(number.as_float(), position);
    }

    void read_text(std::string_view text, uint32_t position) {
        number = parse_numeric(text);
        is_numeric = number.is_set();
        if (!is_numeric) number = 0;
        if (text.empty()) {
            warning("{} must not be empty, casted to 0", describe_argument(position));
        } else if (!is_numeric || text.size() == 1) {
            character = static_cast<unsigned char>(text.front());
            if (text.size() > 1) {
                warning("{} must be a single byte, subsequent bytes are ignored",
                        describe_argument(position));
            }
        }
        check_pending();
    }

    bool is_only_character() const { return character && !is_numeric; }

    Value number;
    std::optional<unsigned char> character;
    bool is_numeric = true;
};

ArrayRef float_range(double start, double end, const Stride& stride) {
    if (start == end) return Array::list_of({start});
    const double step = stride.real;
    const double distance = std::fabs(end - start);
    stride.check(start < end, distance < step);
    const double count = distance / step + 1;
    if (count >= Array::kMaxSize) {
        throw_value_error(
            "The supplied range exceeds the maximum array size by {:.1f} elements: start={:.1f}, "
            "end={:.1f}, step={:.1f}. Max size: {}",
            count - Array::kMaxSize, std::min(start, end), std::max(start, end), step, Array::kMaxSize);
    }
    const auto size = static_cast<uint32_t>(std::lround(count));
    ArrayRef result = Array::make(size);
    for (uint32_t index = 0; index < size; ++index) {
        const double offset = index * step;
        const double element = start < end ? start + offset : start - offset;
        if (start < end ? element > end : element < end) break;
        result->append(element);
    }
    return result;
}

// `element_of` turns each number into its element. The arithmetic is unsigned, since the distance between two
// ints may not fit in one.
template <typename ElementOf>
ArrayRef stepped_range(int64_t start, int64_t end, const Stride& stride, uint64_t step,
                       ElementOf element_of) {
    if (start == end) return Array::list_of({element_of(start)});
    const auto [low, high] = std::minmax(start, end);
    const uint64_t distance = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
    stride.check(start < end, distance < step);
    const uint64_t steps = distance / step;
    if (steps >= Array::kMaxSize - 1) {
        throw_value_error(
            "The supplied range exceeds the maximum array size by {} elements: start={}, end={}, "
            "step={}. Calculated size: {}. Maximum size: {}.",
            steps - (Array::kMaxSize - 1), low, high, step, steps, Array::kMaxSize);
    }
    const size_t size = steps + 1;
    const uint64_t increment = start < end ? step : 0 - step;
    ArrayRef result = Array::make(size);
    ListFiller filler(*result, size);
    for (size_t index = 0; index < size; ++index) {
        filler.add_scalar(element_of(static_cast<int64_t>(static_cast<uint64_t>(start) + index * increment)));
    }
    return result;
}

void warn_of_lost_characters(const RangeEnd& start, const RangeEnd& end) {
    if (!start.is_only_character() && !end.is_only_character()) return;
    if (start.character && end.character) {
        warning("{} must be of type int when generating an array of characters, inputs converted to 0",
                describe_argument(3));
    } else {
        warning("{0} must be a single byte string if argument {1} is a single byte string, argument {1} "
                "converted to 0",
                describe_argument(start.character ? 2 : 1), start.character ? "#1 ($start)" : "#2 ($end)");
    }
    check_pending();
}

ArrayRef range(const Value& first, const Value& last, const Value& step) {
    const Stride stride(step);
    const RangeEnd start(first, 1);
    const RangeEnd end(last, 2);
    if (start.character && end.character && stride.whole) {
        return stepped_range(*start.character, *end.character, stride, *stride.whole, [](int64_t byte) {
            return Value(String::character(static_cast<unsigned char>(byte)));
        });
    }
    warn_of_lost_characters(start, end);
    if (!stride.whole || start.number.is_float() || end.number.is_float()) {
        return float_range(to_float(start.number), to_float(end.number), stride);
    }
    return stepped_range(start.number.as_int(), end.number.as_int(), stride, *stride.whole,
                         [](int64_t number) { return Value(number); });
}

constexpr Builtin kRangeFunctions[] = {
    builtin<range>("range(string|int|float $start, string|int|float $end, int|float $step = 1): array"),
};

} // namespace

void add_range(Library& library) {
    library.add(kArea, kRangeFunctions);
}

} // namespace calf::arrays
