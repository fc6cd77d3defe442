#include <algorithm>
#include <cmath>
#include <cstdint>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "runtime/operations/conversions.h"

namespace calf::arrays {
namespace {

[[noreturn]] void throw_bad_step() {
    throw_argument_value_error(3, "must not exceed the specified range");
}

ArrayRef float_range(double start, double end, double step) {
    if (std::isinf(start) || std::isinf(end)) {
        throw_value_error("Invalid range supplied: start={:.0f} end={:.0f}", start, end);
    }
    const double distance = std::fabs(end - start);
    if (distance == 0 || std::isnan(distance)) return Array::list_of({start});
    if (distance < step || step <= 0) throw_bad_step();
    if (std::isnan(step)) return Array::empty();
    const double count = distance / step + 1;
    if (count >= Array::kMaxSize) {
        throw_value_error("The supplied range exceeds the maximum array size: start={:.0f} end={:.0f}",
                          std::min(start, end), std::max(start, end));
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
ArrayRef stepped_range(int64_t start, int64_t end, double step, ElementOf element_of) {
    if (start == end) return Array::list_of({element_of(start)});
    const auto [low, high] = std::minmax(start, end);
    const uint64_t distance = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
    const auto stride = static_cast<uint64_t>(step);
    if (stride == 0 || distance < stride) throw_bad_step();
    if (distance / stride >= Array::kMaxSize - 1) {
        throw_value_error("The supplied range exceeds the maximum array size: start={} end={}", low, high);
    }
    const size_t size = distance / stride + 1;
    const uint64_t increment = start < end ? stride : 0 - stride;
    ArrayRef result = Array::make(size);
    ListFiller filler(*result, size);
    for (size_t index = 0; index < size; ++index) {
        filler.add_scalar(element_of(static_cast<int64_t>(static_cast<uint64_t>(start) + index * increment)));
    }
    return result;
}

ArrayRef int_range(int64_t start, int64_t end, double step) {
    if (step == 0) throw_bad_step();
    return stepped_range(start, end, step, [](int64_t number) { return Value(number); });
}

ArrayRef character_range(unsigned char start, unsigned char end, double step) {
    return stepped_range(start, end, step, [](int64_t byte) {
        return Value(String::character(static_cast<unsigned char>(byte)));
    });
}

bool is_text(const Value& value) {
    return value.is_string() && !value.as_string().is_empty();
}

ArrayRef range(const Value& start, const Value& end, const Value& step) {
    const double stride = std::fabs(to_float(step));
    bool uses_floats = start.is_float() || end.is_float() || step.is_float();
    if (!uses_floats && is_text(start) && is_text(end)) {
        const Value first = parse_numeric(start.as_string());
        const Value last = parse_numeric(end.as_string());
        if (first.is_null() && last.is_null()) {
            return character_range(static_cast<unsigned char>(start.as_string().data()[0]),
                                   static_cast<unsigned char>(end.as_string().data()[0]), stride);
        }
        uses_floats = first.is_float() || last.is_float();
    }
    if (uses_floats) {
        const double first = to_float(start);
        return float_range(first, to_float(end), stride);
    }
    const int64_t first = to_int(start);
    return int_range(first, to_int(end), stride);
}

constexpr Builtin kRangeFunctions[] = {
    builtin<range>("range($start, $end, int|float $step = 1): array"),
};

} // namespace

void add_range(Library& library) {
    library.add(kArea, kRangeFunctions);
}

} // namespace calf::arrays
