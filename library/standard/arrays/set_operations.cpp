#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/hybrid_sort.h"
#include "library/standard/arrays/radix_sort.h"
#include "library/standard/arrays/remainder.h"
#include "library/standard/arrays/sorted_sets.h"
#include "runtime/calls/resolution.h"

// array_unique(), and the array_diff() and array_intersect() families.
namespace calf::arrays {
namespace {

using enum SetOperation;
using enum Match;

// A set of values that are equal when their strings are. An int needs no string: it has the same key.
class TextSet {
public:
    explicit TextSet(size_t capacity) : members_(Array::make_hash(capacity)) {}

    // False if it was there already.
    bool add(const Value& value) {
        const uint32_t old_size = members_->size();
        with_key(value, [this](ArrayKey key) { return &members_->find_or_add(key); });
        return members_->size() > old_size;
    }

    void add_all(const Array& array) {
        for (auto [key, element] : array) {
            add(element);
        }
    }

    bool contains(const Value& value) const {
        return with_key(value, [this](ArrayKey key) { return members_->find(key); }) != nullptr;
    }

private:
    template <typename Use>
    static const Value* with_key(const Value& value, Use use) {
        if (value.is_int()) return use(value.as_int());
        return value.is_string() ? use(value.as_string()) : use(*to_string_or_empty(value));
    }

    ArrayRef members_;
};

size_t least_left(const Array& array, size_t most_dropped) {
    return array.size() - std::min<size_t>(array.size(), most_dropped);
}

ArrayRef unique_by_sorting(const Array& array, Collation collation) {
    auto order = [&](uint32_t left, uint32_t right) {
        return collation(array.value_at(left), array.value_at(right));
    };
    Positions positions = positions_of(array);
    if (!try_radix_sort(array, positions, collation)) sort_unstably(positions, order);
    Remainder remainder(array);
    uint32_t kept = positions.front();
    for (const uint32_t position : std::span(positions).subspan(1)) {
        if (order(kept, position) != 0) {
            kept = position;
            continue;
        }
        remainder.drop_at(std::max(kept, position));
        kept = std::min(kept, position);
    }
    return remainder.take_as_copy();
}

ArrayRef array_unique(const Array& array, int64_t flags) {
    if (array.size() <= 1) return array;
    if (flags != kSortString) return unique_by_sorting(array, Collation::of(flags));
    constexpr size_t kLargestFirstCapacity = 1024;
    TextSet seen(std::min<size_t>(array.size(), kLargestFirstCapacity));
    return keep_where(array, [&](ArrayKey /*key*/, const Value& element) { return seen.add(element); });
}

// Stops at the first match, so that later values are never converted.
bool any_contains(Arguments arrays, const Value& value) {
    const StringRef text = to_string_or_empty(value);
    for (const Value& array : arrays) {
        for (auto [key, element] : array.as_array()) {
            if (to_string_or_empty(element)->equals(*text)) return true;
        }
    }
    return false;
}

ArrayRef array_diff(const Array& array, Arguments others) {
    if (array.is_empty()) return Array::empty();
    if (array.size() == 1) {
        const bool is_excluded = any_contains(others, (*array.begin()).value);
        check_pending();
        return is_excluded ? Array::empty() : ArrayRef(array);
    }
    const size_t excluded_count = total_size(others);
    if (excluded_count == 0) return array;
    TextSet excluded(excluded_count);
    for (const Value& other : others) {
        excluded.add_all(other.as_array());
    }
    const auto keeps = [&](ArrayKey /*key*/, const Value& element) { return !excluded.contains(element); };
    return keep_where(array, keeps, least_left(array, excluded_count));
}

// Whether every element becomes a string with no warning and no call.
bool holds_only_scalars(const Value& array) {
    for (auto [key, element] : array.as_array()) {
        if (element.deref().type() > Type::String) return false;
    }
    return true;
}

ArrayRef intersect_scalars(Arguments operands) {
    const Array& first = operands[0].as_array();
    Remainder remainder(first);
    for (const Value& other : operands.subspan(1)) {
        TextSet included(other.as_array().size());
        included.add_all(other.as_array());
        for (auto [key, element] : first) {
            if (!included.contains(element)) remainder.drop_at(first.position_of(element));
        }
    }
    return remainder.take_as_copy();
}

ArrayRef combine_by_lookup(SetOperation operation, Arguments operands, const ElementMatcher& matcher) {
    const Arguments others = operands.subspan(1);
    const auto keeps = [&](ArrayKey key, const Value& element) {
        auto has_match = [&](const Value& other) {
            const Value* found = other.as_array().find(key);
            return found != nullptr &&
                   (matcher.values == Ignored || matcher.compare_values(element, *found) == 0);
        };
        return operation == Difference ? std::none_of(others.begin(), others.end(), has_match)
                                       : std::all_of(others.begin(), others.end(), has_match);
    };
    const Array& first = operands[0].as_array();
    return keep_where(first, keeps, operation == Difference ? least_left(first, total_size(others)) : 0);
}

Callable callback_argument(Arguments arguments, size_t index) {
    std::string why;
    std::optional<Callable> callback = resolve_callable(arguments[index], &why);
    if (!callback)
        throw_argument_type_error(static_cast<uint32_t>(index + 1), "must be a valid callback, {}", why);
    return std::move(*callback);
}

// Takes the callbacks off the end of the arguments, and checks that arrays are left.
Arguments parse_operands(Arguments arguments, ElementMatcher& matcher) {
    const size_t callback_count = size_t{matcher.values == Callback} + size_t{matcher.keys == Callback};
    if (arguments.size() <= callback_count) {
        throw_new("ArgumentCountError",
                  fmt::format("{}() expects at least {} arguments, {} given", running_function_name(),
                              callback_count + 1, arguments.size()));
    }
    const Arguments operands = arguments.first(arguments.size() - callback_count);
    if (matcher.values == Callback) matcher.value_callback = callback_argument(arguments, operands.size());
    if (matcher.keys == Callback) matcher.key_callback = callback_argument(arguments, arguments.size() - 1);
    for (size_t index = 0; index < operands.size(); ++index) {
        require_array(operands[index], index + 1);
    }
    return operands;
}

// array_diff_key() in time proportional to the keys that go. Null if the array has to be copied.
ArrayRef erase_keys(Arguments operands) {
    const Array& first = operands[0].as_array();
    const size_t count = total_size(operands.subspan(1));
    ArrayRef array = stays_compact(first, count) ? edit_argument(first, count) : nullptr;
    if (!array) return nullptr;
    for (const Value& other : operands.subspan(1)) {
        for (auto [key, element] : other.as_array()) {
            array->erase(key);
        }
    }
    array->reset_as_fresh();
    return array;
}

ArrayRef combine(Frame& frame, SetOperation operation, Match values, Match keys) {
    ElementMatcher matcher{.values = values, .keys = keys};
    const Arguments operands = parse_operands({frame.slots(), frame.argument_count}, matcher);
    if (operation == Difference && matcher.keys == Plain && matcher.values == Ignored) {
        if (ArrayRef rest = erase_keys(operands)) return rest;
    }
    if (matcher.keys == Plain) return combine_by_lookup(operation, operands, matcher);
    UserOrder::rearm_deprecation();
    if (operation == Intersection && matcher.keys == Ignored && matcher.values == Plain &&
        std::all_of(operands.begin(), operands.end(), holds_only_scalars)) {
        return intersect_scalars(operands);
    }
    return combine_sorted(operation, operands, matcher);
}

template <SetOperation Operation, Match Values, Match Keys>
ArrayRef combine_arguments(Frame& frame, const Value& /*array*/, Arguments /*rest*/) {
    return combine(frame, Operation, Values, Keys);
}

template <SetOperation Operation, Match Values, Match Keys>
constexpr Builtin set_function(std::string_view signature) {
    return builtin<combine_arguments<Operation, Values, Keys>>(signature);
}

// Where callbacks come last, PHP checks them before the first array, which therefore has no declared type.
constexpr Builtin kSetOperationsFunctions[] = {
    builtin<array_unique>("array_unique(array $array, int $flags = SORT_STRING): array"),
    builtin<array_diff>("array_diff(array $array, array ...$arrays): array"),
    set_function<Difference, Ignored, Plain>("array_diff_key(array $array, array ...$arrays): array"),
    set_function<Difference, Plain, Plain>("array_diff_assoc(array $array, array ...$arrays): array"),
    set_function<Difference, Ignored, Callback>("array_diff_ukey($array, ...$rest): array"),
    set_function<Difference, Plain, Callback>("array_diff_uassoc($array, ...$rest): array"),
    set_function<Difference, Callback, Ignored>("array_udiff($array, ...$rest): array"),
    set_function<Difference, Callback, Plain>("array_udiff_assoc($array, ...$rest): array"),
    set_function<Difference, Callback, Callback>("array_udiff_uassoc($array, ...$rest): array"),
    set_function<Intersection, Plain, Ignored>("array_intersect(array $array, array ...$arrays): array"),
    set_function<Intersection, Ignored, Plain>("array_intersect_key(array $array, array ...$arrays): array"),
    set_function<Intersection, Plain, Plain>("array_intersect_assoc(array $array, array ...$arrays): array"),
    set_function<Intersection, Ignored, Callback>("array_intersect_ukey($array, ...$rest): array"),
    set_function<Intersection, Plain, Callback>("array_intersect_uassoc($array, ...$rest): array"),
    set_function<Intersection, Callback, Ignored>("array_uintersect($array, ...$rest): array"),
    set_function<Intersection, Callback, Plain>("array_uintersect_assoc($array, ...$rest): array"),
    set_function<Intersection, Callback, Callback>("array_uintersect_uassoc($array, ...$rest): array"),
};

} // namespace

void add_set_operations(Library& library) {
    library.add(kArea, kSetOperationsFunctions);
}

} // namespace calf::arrays
