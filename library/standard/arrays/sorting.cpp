#include <algorithm>
#include <cstdint>
#include <utility>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/hybrid_sort.h"
#include "library/standard/arrays/radix_sort.h"

namespace calf::arrays {
namespace {

enum class SortBy : uint8_t { ValueRenumbering, Value, Key };

// An array that holds, at each element's position, what that element is sorted by.
ArrayRef subjects_of(const Array& array, SortBy by) {
    if (by != SortBy::Key) return array;
    ArrayRef keys = Array::make(array.end_position());
    for (uint32_t position = 0; position < array.end_position(); ++position) {
        keys->append(array.value_at(position).is_undef() ? Value() : array.key_at(position).to_value());
    }
    return keys;
}

// As in PHP, the sort goes on after a comparison has thrown, with all further pairs equal. The caller stores
// the result and then lets the exception go on.
template <typename Order>
void sort_by_comparing(const Array& subjects, Positions& positions, Order& order) {
    bool has_thrown = false;
    sort_stably(positions, [&](uint32_t left, uint32_t right) -> int64_t {
        if (has_thrown) return 0;
        try {
            return order(subjects.value_at(left), subjects.value_at(right));
        } catch (const Unwind&) {
            if (core().unwinding != Unwinding::Exception) throw;
            has_thrown = true;
            return 0;
        }
    });
}

ArrayRef rearranged(const Array& array, const Positions& positions, SortBy by) {
    if (by == SortBy::ValueRenumbering) {
        ArrayRef list = Array::make(positions.size());
        ListFiller filler(*list, positions.size());
        for (const uint32_t position : positions) {
            filler.add(array.value_at(position));
        }
        return list;
    }
    const bool is_unchanged = std::is_sorted(positions.begin(), positions.end());
    ArrayRef map = is_unchanged ? make_like(array, positions.size()) : Array::make_hash(positions.size());
    for (const uint32_t position : positions) {
        map->set(array.key_at(position), array.value_at(position).deref_if_sole());
    }
    map->set_next_index(array.next_index());
    return map;
}

bool has_string_key(const Array& array) {
    for (auto [key, element] : array) {
        if (key.is_string()) return true;
    }
    return false;
}

// The argument keeps the array alive and unchanged, whatever a comparison does to the variable.
ArrayRef sorted(ArrayRef array, SortBy by, Collation collation) {
    const ArrayRef subjects = subjects_of(*array, by);
    // Int keys are compared exactly, where int values would be rounded to floats.
    if (by == SortBy::Key && collation.kind == Collation::Kind::Numeric && !has_string_key(*array)) {
        collation.kind = Collation::Kind::Regular;
    }
    Positions positions = positions_of(*array);
    if (!try_radix_sort(*subjects, positions, collation)) sort_by_comparing(*subjects, positions, collation);
    return rearranged(*array, positions, by);
}

ArrayRef sorted(ArrayRef array, SortBy by, UserOrder order) {
    Positions positions = positions_of(*array);
    sort_by_comparing(*subjects_of(*array, by), positions, order);
    return rearranged(*array, positions, by);
}

bool try_sort_list_of_integers(Value& variable, Collation collation) {
    const Array& array = variable.as_array();
    if (!array.is_dense() || !array.value_at(0).is_int()) return false;
    Array& list = variable.array_for_write();
    if (!try_sort_integers(values_of(list), collation)) return false;
    list.reset_as_fresh();
    return true;
}

void sort_array(Value& variable, SortBy by, Collation collation) {
    if (variable.as_array().is_empty()) return;
    if (by == SortBy::ValueRenumbering && try_sort_list_of_integers(variable, collation)) return;
    ArrayRef result = sorted(variable.as_array(), by, collation);
    replace_keeping_cursors(variable, std::move(result));
    check_pending();
}

void sort_array(Value& variable, SortBy by, const Callable& callback) {
    UserOrder::rearm_deprecation();
    if (variable.as_array().is_empty()) return;
    ArrayRef result = sorted(variable.as_array(), by, UserOrder(callback));
    if (core().unwinding <= Unwinding::Exception) variable = std::move(result);
}

template <SortBy By, bool Descending>
bool sort_with_flags(Reference& array, int64_t flags) {
    sort_array(array.value, By, Collation::of(flags, Descending));
    return true;
}

template <Collation::Kind Kind>
bool sort_naturally(Reference& array) {
    sort_array(array.value, SortBy::Value, Collation{Kind});
    return true;
}

template <SortBy By>
bool sort_with_callback(Reference& array, const Callable& callback) {
    sort_array(array.value, By, callback);
    return true;
}

constexpr Builtin kSortingFunctions[] = {
    builtin<sort_with_flags<SortBy::ValueRenumbering, false>>(
        "sort(array &$array, int $flags = SORT_REGULAR): true"),
    builtin<sort_with_flags<SortBy::ValueRenumbering, true>>(
        "rsort(array &$array, int $flags = SORT_REGULAR): true"),
    builtin<sort_with_flags<SortBy::Value, false>>("asort(array &$array, int $flags = SORT_REGULAR): true"),
    builtin<sort_with_flags<SortBy::Value, true>>("arsort(array &$array, int $flags = SORT_REGULAR): true"),
    builtin<sort_with_flags<SortBy::Key, false>>("ksort(array &$array, int $flags = SORT_REGULAR): true"),
    builtin<sort_with_flags<SortBy::Key, true>>("krsort(array &$array, int $flags = SORT_REGULAR): true"),
    builtin<sort_naturally<Collation::Kind::Natural>>("natsort(array &$array): true"),
    builtin<sort_naturally<Collation::Kind::FoldedNatural>>("natcasesort(array &$array): true"),
    builtin<sort_with_callback<SortBy::ValueRenumbering>>("usort(array &$array, callable $callback): true"),
    builtin<sort_with_callback<SortBy::Value>>("uasort(array &$array, callable $callback): true"),
    builtin<sort_with_callback<SortBy::Key>>("uksort(array &$array, callable $callback): true"),
};

constexpr BuiltinConstant kSortingConstants[] = {
    {"SORT_REGULAR", int64_t{kSortRegular}}, {"SORT_NUMERIC", int64_t{kSortNumeric}},
    {"SORT_STRING", int64_t{kSortString}},   {"SORT_DESC", int64_t{kSortDescending}},
    {"SORT_ASC", int64_t{kSortAscending}},   {"SORT_LOCALE_STRING", int64_t{kSortLocaleString}},
    {"SORT_NATURAL", int64_t{kSortNatural}}, {"SORT_FLAG_CASE", int64_t{kSortFlagCase}},
};

} // namespace

void add_sorting(Library& library) {
    library.add(kArea, kSortingFunctions);
    library.add(kSortingConstants);
}

} // namespace calf::arrays
