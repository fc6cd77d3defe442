#include <utility>
#include <vector>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/hybrid_sort.h"
#include "library/standard/arrays/radix_sort.h"

namespace calf::arrays {
namespace {

// One array of array_multisort(), with the flags that follow it.
struct Column {
    Value* variable;
    ArrayRef array;
    ArrayRef values; // As a list, so that rows are numbered alike in all columns.
    Collation collation;
    bool has_direction = false;
    bool has_kind = false;
};

// A flag belongs to the last array before it.
void apply_flag(std::vector<Column>& columns, int64_t flag, uint32_t number) {
    const int64_t base = flag & ~kSortFlagCase;
    if (base < kSortRegular || base > kSortNatural)
        throw_argument_value_error(number, "must be a valid sort flag");
    const bool is_direction = base == kSortAscending || base == kSortDescending;
    if (columns.empty() ||
        std::exchange(is_direction ? columns.back().has_direction : columns.back().has_kind, true)) {
        throw_argument_type_error(number,
                                  "must be an array or a sort flag that has not already been specified");
    }
    if (is_direction) {
        columns.back().collation.descending = flag == kSortDescending;
    } else {
        columns.back().collation.kind = Collation::of(flag).kind;
    }
}

std::vector<Column> parse_columns(Arguments arguments) {
    std::vector<Column> columns;
    uint32_t number = 0;
    for (Value& argument : arguments) {
        Value& value = argument.deref();
        ++number;
        if (value.is_array()) {
            const Array& array = value.as_array();
            columns.push_back({&value, array, array.is_dense() ? ArrayRef(array) : copy_values(array), {}});
        } else if (value.is_int()) {
            apply_flag(columns, value.as_int(), number);
        } else {
            throw_argument_type_error(number, "must be an array or a sort flag");
        }
    }
    for (const Column& column : columns) {
        if (column.array->size() != columns.front().array->size())
            throw_value_error("Array sizes are inconsistent");
    }
    return columns;
}

int order_in(const Column& column, uint32_t left_row, uint32_t right_row) {
    const Value& left = column.values->packed_values()[left_row];
    const Value& right = column.values->packed_values()[right_row];
    if (column.collation.kind != Collation::Kind::Regular || !left.is_int() || !right.is_int())
        return column.collation(left, right);
    return column.collation.descending ? compare_quickly(right, left) : compare_quickly(left, right);
}

Positions sorted_rows(const std::vector<Column>& columns) {
    const Column& first = columns.front();
    Positions rows = positions_of(*first.values);
    if (columns.size() == 1 && try_radix_sort(*first.values, rows, first.collation)) return rows;
    sort_stably(rows, [&](uint32_t left, uint32_t right) {
        for (const Column& column : columns) {
            const int order = order_in(column, left, right);
            if (order != 0) return order;
        }
        return 0;
    });
    return rows;
}

void store_in_order(Column& column, const Positions& rows) {
    const Positions positions = positions_of(*column.array);
    ArrayRef result = make_like(*column.array, rows.size());
    column.values = nullptr;
    for (const uint32_t row : rows) {
        add_renumbered(*result, column.array->key_at(positions[row]), column.array->value_at(positions[row]));
    }
    result->set_next_index(static_cast<int64_t>(rows.size()));
    column.array = nullptr;
    replace_keeping_cursors(*column.variable, std::move(result));
}

bool array_multisort(Frame& frame, const Value& /*array*/, Arguments /*rest*/) {
    std::vector<Column> columns = parse_columns({frame.slots(), frame.argument_count});
    if (columns.front().array->is_empty()) return true;
    const Positions rows = sorted_rows(columns);
    check_pending();
    for (Column& column : columns) {
        store_in_order(column, rows);
    }
    return true;
}

constexpr Builtin kMultisortFunctions[] = {
    builtin<array_multisort>("array_multisort(&?$array, &?...$rest): true"),
};

} // namespace

void add_multisort(Library& library) {
    library.add(kArea, kMultisortFunctions);
}

} // namespace calf::arrays
