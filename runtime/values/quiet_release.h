#pragma once

#include "runtime/values/array.h"

// Letting go of values where no destructor can run, so that nothing needs saving and nothing can throw.
namespace calf {

[[gnu::always_inline]] inline bool dies_quietly(const Value& value) {
    return value.type() <= Type::String || value.as_cell().is_shared() ||
           (value.is_array() && !value.peek_array().may_hold_identity());
}

inline bool may_hold_identity(const HeapCell& cell) {
    return cell.type == Type::Array ? static_cast<const Array&>(cell).may_hold_identity()
                                    : cell.type > Type::Array;
}

// Frees a cell that has one count left, unless that could run PHP code.
bool free_if_quiet(HeapCell& cell) noexcept;

// Releases values up to the first whose death could run PHP code, and returns how many that were.
[[gnu::always_inline]] inline uint32_t release_quietly(Value* values, uint32_t count) {
    for (uint32_t position = 0; position < count; ++position) {
        if (!values[position].is_counted()) continue;
        HeapCell& cell = values[position].as_cell();
        if (cell.is_shared()) [[likely]] {
            cell.drop_shared_count();
        } else if (!free_if_quiet(cell)) {
            return position;
        }
    }
    return count;
}

} // namespace calf
