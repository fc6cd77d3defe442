#include <utility>
#include <vector>

#include "library/random/random.h"
#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"

// These draw their numbers in PHP's order, so that a seeded script gets PHP's result.
namespace calf::arrays {
namespace {

uint32_t random_below(uint32_t limit) {
    return static_cast<uint32_t>(random_in_range(0, int64_t{limit} - 1));
}

bool shuffle(Reference& array) {
    if (array.value.as_array().is_empty()) return true;
    if (!array.value.as_array().is_dense())
        replace_keeping_cursors(array.value, copy_values(array.value.as_array()));
    Array& list = array.value.array_for_write();
    const std::span<Value> values = values_of(list);
    for (uint32_t last = list.size() - 1; last > 0; --last) {
        std::swap(values[last], values[random_below(last + 1)]);
    }
    list.reset_as_fresh();
    return true;
}

uint32_t random_position(const Array& array) {
    const bool is_mostly_holes = array.size() * size_t{2} < array.end_position();
    if (is_mostly_holes) return positions_of(array)[random_below(array.size())];
    uint32_t position = 0;
    do {
        position = random_below(array.end_position());
    } while (array.value_at(position).is_undef());
    return position;
}

ArrayRef random_keys(const Array& array, uint32_t count) {
    // For more than half of the keys it is quicker to draw those to leave out.
    const bool draws_omitted = count > array.size() / 2;
    std::vector<bool> is_drawn(array.size());
    for (uint32_t missing = draws_omitted ? array.size() - count : count; missing > 0;) {
        const uint32_t ordinal = random_below(array.size());
        if (!is_drawn[ordinal]) --missing;
        is_drawn[ordinal] = true;
    }
    ArrayRef keys = Array::make(count);
    size_t ordinal = 0;
    for (auto [key, element] : array) {
        if (is_drawn[ordinal++] != draws_omitted) keys->append(key.to_value());
    }
    return keys;
}

Value array_rand(const Array& array, int64_t count) {
    if (array.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (count == 1) return array.key_at(random_position(array)).to_value();
    if (count < 1 || count > array.size()) {
        throw_argument_value_error(2, "must be between 1 and the number of elements in argument #1 ($array)");
    }
    return random_keys(array, static_cast<uint32_t>(count));
}

constexpr Builtin kSamplingFunctions[] = {
    builtin<shuffle>("shuffle(array &$array): true"),
    builtin<array_rand>("array_rand(array $array, int $num = 1): array|string|int"),
};

} // namespace

void add_sampling(Library& library) {
    library.add(kArea, kSamplingFunctions);
}

} // namespace calf::arrays
