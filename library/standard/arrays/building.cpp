#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "runtime/classes/properties.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/copy_observer.h"

// Functions that build an array from the keys and values of others.
namespace calf::arrays {
namespace {

enum KeyCase : int64_t { kCaseLower = 0, kCaseUpper = 1 };

ArrayRef array_fill(int64_t start_index, int64_t count, const Value& value) {
    if (count < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (count == 0) return Array::empty();
    if (count > INT32_MAX) throw_argument_value_error(2, "is too large");
    if (start_index > INT64_MAX - count + 1) {
        throw_error("Cannot add element to the array as the next element is already occupied");
    }
    const bool is_packed = start_index >= 0 && start_index < count;
    ArrayRef result = is_packed ? Array::make(static_cast<size_t>(start_index + count))
                                : Array::make_hash(static_cast<size_t>(count));
    result->set(start_index, value);
    append_copies(*result, static_cast<size_t>(count - 1), value);
    return result;
}

// Unlike `$array[$key]`, this turns whatever is not an int into a string.
void set_under_value(Array& array, const Value& key, const Value& value) {
    if (key.is_int()) {
        array.set(key.as_int(), value);
    } else if (key.is_string()) {
        array.set(key.as_string(), value);
    } else {
        array.set(*to_string_or_empty(key), value);
    }
}

// An array for `keys.size()` elements, of the kind that the first key suggests.
ArrayRef make_for_keys(const Array& keys) {
    const Value& first = keys.value_at(keys.first_position());
    const bool may_be_list = first.is_int() && first.as_int() == 0;
    return may_be_list ? Array::make(keys.size()) : Array::make_hash(keys.size());
}

ArrayRef array_fill_keys(const Array& keys, const Value& value) {
    if (keys.is_empty()) return Array::empty();
    ArrayRef result = make_for_keys(keys);
    for (auto [position, key] : keys) {
        set_under_value(*result, key.deref(), value);
    }
    check_pending();
    return result;
}

ArrayRef array_combine(const Array& keys, const Array& values) {
    if (keys.size() != values.size()) {
        throw_argument_value_error(1, "and argument #2 ($values) must have the same number of elements");
    }
    if (keys.is_empty()) return Array::empty();
    ArrayRef result = make_for_keys(keys);
    Array::Iterator value = values.begin();
    for (auto [position, key] : keys) {
        set_under_value(*result, key.deref(), (*value).value.deref_if_sole());
        ++value;
    }
    check_pending();
    return result;
}

[[gnu::always_inline]] inline std::optional<ArrayKey> as_key(const Value& value) {
    if (value.is_int()) return ArrayKey(value.as_int());
    if (value.is_string()) return ArrayKey(value.as_string());
    return std::nullopt;
}

ArrayRef array_flip(const Array& array) {
    if (array.is_empty()) return Array::empty();
    ArrayRef result = make_for_keys(array);
    for (auto [key, element] : array) {
        if (const std::optional<ArrayKey> flipped = as_key(element.deref())) {
            result->set(*flipped, key.to_value());
        } else {
            function_warning("Can only flip string and integer values, entry skipped");
        }
    }
    return result;
}

ArrayRef array_count_values(const Array& array) {
    constexpr uint32_t kLargestFirstCapacity = 16;
    ArrayRef counts = Array::make_hash(std::min(array.size(), kLargestFirstCapacity));
    for (auto [key, element] : array) {
        if (const std::optional<ArrayKey> counted = as_key(element.deref())) {
            Value& count = counts->find_or_add(*counted);
            count.initialize(count.is_int() ? count.as_int() + 1 : 1);
        } else {
            function_warning("Can only count string and integer values, entry skipped");
        }
    }
    return counts;
}

ArrayRef array_values(const Array& array) {
    if (array.is_empty()) return Array::empty();
    if (array.is_dense() && array.next_index() == array.size()) return array;
    ArrayRef list = array.is_dense() ? edit_argument(array, 0) : nullptr;
    if (!list) return copy_values(array);
    list->reset_as_fresh();
    return list;
}

ArrayRef reversed_copy(const Array& packed) {
    ArrayRef list = Array::make(packed.size());
    ListFiller filler(*list, packed.size());
    const Value* values = packed.packed_values();
    for (uint32_t position = packed.end_position(); position-- > 0;) {
        if (!values[position].is_undef()) filler.add(values[position]);
    }
    return list;
}

ArrayRef array_reverse(ArrayRef array, bool preserve_keys) {
    note_rebuild(*array, array->size());
    if (!preserve_keys && array->is_packed()) {
        if (!is_reusable_list(*array)) return reversed_copy(*array);
        const std::span<Value> values = values_of(*array);
        std::reverse(values.begin(), values.end());
        array->reset_as_fresh();
        return array;
    }
    ArrayRef result = Array::make_hash(array->size());
    for (uint32_t position = array->end_position(); position-- > 0;) {
        const Value& element = array->value_at(position);
        if (!element.is_undef()) add_element(*result, array->key_at(position), element, preserve_keys);
    }
    return result;
}

StringRef uppercase_string(const String& text) {
    StringRef result = String::uninitialized(text.size());
    std::transform(text.data(), text.data() + text.size(), result->mutable_data(), to_upper);
    return result;
}

ArrayRef array_change_key_case(const Array& array, int64_t key_case) {
    ArrayRef result = make_like(array, array.size());
    for (auto [key, element] : array) {
        if (key.is_int()) {
            result->set(key, element.deref_if_sole());
            continue;
        }
        const String& name = key.as_string();
        const StringRef changed = key_case == kCaseLower ? lowercase_string(name) : uppercase_string(name);
        result->set(ArrayKey::verbatim(*changed), element.deref_if_sole());
    }
    return result;
}

Value property_of(ObjectRef object, const Value& name) {
    const StringRef property = to_string(name);
    const Class* scope = calling_scope();
    // The first test finds null properties, and the second asks __isset().
    const bool exists = has_property(*object, *property, scope, PropertyTest::Exists) ||
                        has_property(*object, *property, scope, PropertyTest::IsSet);
    return exists ? read_property(*object, *property, scope) : Value::undef();
}

// An element or property of a row, or Undef. `name` is an int or a string.
[[gnu::always_inline]] inline Value cell_of(const Value& row, const Value& name) {
    if (row.is_object()) return property_of(row.as_object(), name);
    const Value* cell = row.is_array() ? row.as_array().find(*as_key(name)) : nullptr;
    return cell != nullptr ? cell->deref() : Value::undef();
}

ArrayRef array_column(const Array& rows, const Value& column_key, const Value& index_key) {
    ArrayRef result = index_key.is_set() ? Array::make_hash(rows.size()) : Array::make(rows.size());
    for (auto [key, row] : rows) {
        Value cell = column_key.is_set() ? cell_of(row.deref(), column_key) : row.deref();
        if (cell.is_undef()) continue;
        const Value index = index_key.is_set() ? cell_of(row.deref(), index_key) : Value::undef();
        if (index.is_undef()) {
            result->append(std::move(cell));
        } else {
            result->set(require_array_key(index), std::move(cell));
        }
    }
    return result;
}

constexpr Builtin kBuildingFunctions[] = {
    builtin<array_fill>("array_fill(int $start_index, int $count, mixed $value): array"),
    builtin<array_fill_keys>("array_fill_keys(array $keys, mixed $value): array"),
    builtin<array_combine>("array_combine(array $keys, array $values): array"),
    builtin<array_flip>("array_flip(array $array): array"),
    builtin<array_count_values>("array_count_values(array $array): array"),
    builtin<array_values>("array_values(array $array): array"),
    builtin<array_reverse>("array_reverse(array $array, bool $preserve_keys = false): array"),
    builtin<array_change_key_case>("array_change_key_case(array $array, int $case = CASE_LOWER): array"),
    builtin<array_column>(
        "array_column(array $array, string|int|null $column_key, string|int|null $index_key = null): array"),
};

constexpr BuiltinConstant kBuildingConstants[] = {
    {"CASE_LOWER", int64_t{kCaseLower}},
    {"CASE_UPPER", int64_t{kCaseUpper}},
};

} // namespace

void add_building(Library& library) {
    library.add(kArea, kBuildingFunctions);
    library.add(kBuildingConstants);
}

} // namespace calf::arrays
