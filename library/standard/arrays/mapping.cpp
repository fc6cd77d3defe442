#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "library/standard/arrays/remainder.h"
#include "runtime/model/repeated_call.h"
#include "runtime/operations/conversions.h"

namespace calf::arrays {
namespace {

enum FilterMode : int64_t { kFilterByBoth = 1, kFilterByKey = 2 };

ArrayRef map_one(const Callable& callee, const Array& array) {
    if (array.is_empty()) return array;
    const RepeatedCall<1> callback(callee);
    ArrayRef result = make_like(array, array.size());
    if (array.is_dense()) {
        for (const Value& element : values_of(array)) {
            result->append(callback(element));
            if (is_unwinding()) break;
        }
        return result;
    }
    for (auto [key, element] : array) {
        result->set(key, callback(element));
        if (is_unwinding()) break;
    }
    return result;
}

ArrayRef list_from(std::vector<Value>& values) {
    ArrayRef list = Array::make(values.size());
    for (Value& value : values) {
        list->append(std::move(value));
    }
    return list;
}

// Shorter arrays are padded with null. With no callback, each row becomes a list.
ArrayRef map_several(const std::optional<Callable>& callback, Arguments arrays) {
    uint32_t row_count = 0;
    for (const Value& array : arrays) {
        row_count = std::max(row_count, array.as_array().size());
    }
    ArrayRef result = Array::make(row_count);
    Positions positions(arrays.size());
    std::vector<Value> row(arrays.size());
    while (result->size() < row_count) {
        for (size_t column = 0; column < arrays.size(); ++column) {
            const Array& array = arrays[column].as_array();
            const uint32_t position = array.skip_holes(positions[column]);
            row[column] = position < array.end_position() ? array.value_at(position) : Value();
            positions[column] = position + 1;
        }
        result->append(callback ? callback->call(row) : Value(list_from(row)));
    }
    return result;
}

ArrayRef array_map(Frame& frame, const std::optional<Callable>& callback, const Array& array,
                   Arguments others) {
    if (!others.empty()) return map_several(callback, {frame.slots() + 1, others.size() + 1});
    return callback ? map_one(*callback, array) : ArrayRef(array);
}

ArrayRef array_filter(const Array& array, const std::optional<Callable>& callee, int64_t mode) {
    if (array.is_empty()) return Array::empty();
    if (!callee) return keep_where(array, [](ArrayKey, const Value& element) { return to_bool(element); });
    if (mode == kFilterByBoth) {
        const RepeatedCall<2> callback(*callee);
        return keep_where(array, [&](ArrayKey key, const Value& element) {
            return to_bool(callback(element, key.to_value()));
        });
    }
    const RepeatedCall<1> callback(*callee);
    return keep_where(array, [&](ArrayKey key, const Value& element) {
        return to_bool(callback(mode == kFilterByKey ? key.to_value() : element));
    });
}

// The callback gets the only count on the accumulator, unless it could then free an object sooner than in
// PHP.
Value array_reduce(const Array& array, const Callable& callee, const Value& initial) {
    const RepeatedCall<2> callback(callee);
    Value accumulator = initial;
    for (auto [key, element] : array) {
        accumulator =
            callback(holds_identity(accumulator) ? Value(accumulator) : std::move(accumulator), element);
        if (is_unwinding()) break;
    }
    return accumulator;
}

constexpr Builtin kMappingFunctions[] = {
    builtin<array_map>("array_map(?callable $callback, array $array, array ...$arrays): array"),
    builtin<array_filter>("array_filter(array $array, ?callable $callback = null, int $mode = 0): array"),
    builtin<array_reduce>("array_reduce(array $array, callable $callback, mixed $initial = null): mixed"),
};

constexpr BuiltinConstant kMappingConstants[] = {
    {"ARRAY_FILTER_USE_BOTH", int64_t{kFilterByBoth}},
    {"ARRAY_FILTER_USE_KEY", int64_t{kFilterByKey}},
};

} // namespace

void add_mapping(Library& library) {
    library.add(kArea, kMappingFunctions);
    library.add(kMappingConstants);
}

} // namespace calf::arrays
