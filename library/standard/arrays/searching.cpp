#include <optional>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "library/standard/frameless.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

// Functions that look for keys and values.
namespace calf::arrays {
namespace {

// The first position from `start` on whose element matches, or the end position. No test matches a hole.
template <typename Matches>
uint32_t find_position(const Array& array, uint32_t start, Matches matches) {
    const uint32_t end = array.end_position();
    if (array.is_packed()) {
        const Value* values = array.packed_values();
        while (start < end && !matches(values[start])) {
            ++start;
        }
        return start;
    }
    while (start < end && !matches(array.value_at(start))) {
        ++start;
    }
    return start;
}

uint32_t find_value(const Array& array, uint32_t start, const Value& needle, bool strict) {
    auto equals = [&](const Value& element) {
        if (element.is_undef()) return false;
        if (!strict) return loosely_equal(needle, element);
        return element.deref().type() == needle.type() && strictly_equal(needle, element);
    };
    if (needle.is_int()) {
        return find_position(array, start, [&, number = needle.as_int()](const Value& element) {
            return element.is_int() ? element.as_int() == number : equals(element);
        });
    }
    // Only a numeric string loosely equals a string of other bytes, and no letter starts one.
    if (needle.is_string() && (strict || needle.as_string().data()[0] > '9')) {
        return find_position(array, start, [&, &text = needle.as_string()](const Value& element) {
            return element.is_string() ? element.as_string().equals(text) : equals(element);
        });
    }
    return find_position(array, start, equals);
}

bool in_array(const Value& needle, const Array& haystack, bool strict) {
    return find_value(haystack, 0, needle, strict) < haystack.end_position();
}

Value array_search(const Value& needle, const Array& haystack, bool strict) {
    const uint32_t position = find_value(haystack, 0, needle, strict);
    return position < haystack.end_position() ? haystack.key_at(position).to_value() : Value(false);
}

ArrayRef keys_of_value(const Array& array, const Value& needle, bool strict) {
    ArrayRef keys = Array::make();
    for (uint32_t position = find_value(array, 0, needle, strict); position < array.end_position();
         position = find_value(array, position + 1, needle, strict)) {
        keys->append(array.key_at(position).to_value());
    }
    return keys;
}

ArrayRef array_keys(const Array& array, const Value& filter_value, bool strict) {
    if (array.is_empty()) return array;
    if (!filter_value.is_undef()) return keys_of_value(array, filter_value, strict);
    ArrayRef keys = Array::make(array.size());
    ListFiller filler(*keys, array.size());
    const uint32_t end = array.end_position();
    if (array.is_dense()) {
        for (uint32_t index = 0; index < end; ++index) {
            filler.add_scalar(index);
        }
        return keys;
    }
    for (uint32_t position = 0; position < end; ++position) {
        if (!array.value_at(position).is_undef()) filler.add_scalar(array.key_at(position).to_value());
    }
    return keys;
}

bool array_key_exists(const Value& key, const Array& array) {
    const std::optional<ArrayKey> normalized = to_sought_key(key);
    if (!normalized) throw_argument_type_error(1, "must be a valid array offset type");
    return array.contains(*normalized);
}

// The position of the first element for which the callback's answer is `wanted`.
std::optional<uint32_t> find_by_callback(const Array& array, const Callable& callback, bool wanted = true) {
    for (const auto [key, element] : array) {
        if (to_bool(callback(element, key.to_value())) == wanted) return array.position_of(element);
    }
    return std::nullopt;
}

Value array_find(const Array& array, const Callable& callback) {
    const std::optional<uint32_t> position = find_by_callback(array, callback);
    return position ? array.value_at(*position).deref() : Value();
}

Value array_find_key(const Array& array, const Callable& callback) {
    const std::optional<uint32_t> position = find_by_callback(array, callback);
    return position ? array.key_at(*position).to_value() : Value();
}

bool array_any(const Array& array, const Callable& callback) {
    return find_by_callback(array, callback).has_value();
}

bool array_all(const Array& array, const Callable& callback) {
    return !find_by_callback(array, callback, false);
}

Value array_first(const Array& array) {
    return array.is_empty() ? Value() : array.value_at(array.first_position()).deref();
}

Value array_last(const Array& array) {
    return array.is_empty() ? Value() : array.value_at(array.previous_position(array.end_position())).deref();
}

Value array_key_first(const Array& array) {
    return array.is_empty() ? Value() : array.key_at(array.first_position()).to_value();
}

Value array_key_last(const Array& array) {
    return array.is_empty() ? Value()
                            : array.key_at(array.previous_position(array.end_position())).to_value();
}

bool array_is_list(const Array& array) {
    return array.is_list();
}

constexpr Builtin kSearchingFunctions[] = {
    builtin<in_array>("in_array(mixed $needle, array $haystack, bool $strict = false): bool")
        .frameless_in_php(2, 3),
    builtin<array_search>(
        "array_search(mixed $needle, array $haystack, bool $strict = false): string|int|false"),
    builtin<array_keys>(
        "array_keys(array $array, mixed $filter_value = UNKNOWN, bool $strict = false): array"),
    builtin<array_key_exists>("array_key_exists($key, array $array): bool")
        .compiled_to({Opcode::ARRAY_KEY_EXISTS, 0, 2}),
    builtin<array_key_exists>("key_exists($key, array $array): bool"),
    builtin<array_find>("array_find(array $array, callable $callback): mixed"),
    builtin<array_find_key>("array_find_key(array $array, callable $callback): mixed"),
    builtin<array_any>("array_any(array $array, callable $callback): bool"),
    builtin<array_all>("array_all(array $array, callable $callback): bool"),
    builtin<array_first>("array_first(array $array): mixed"),
    builtin<array_last>("array_last(array $array): mixed"),
    builtin<array_key_first>("array_key_first(array $array): string|int|null")
        .frameless<on_array<array_key_first>>(),
    builtin<array_key_last>("array_key_last(array $array): string|int|null")
        .frameless<on_array<array_key_last>>(),
    builtin<array_is_list>("array_is_list(array $array): bool"),
};

} // namespace

void add_searching(Library& library) {
    library.add(kArea, kSearchingFunctions);
}

} // namespace calf::arrays
