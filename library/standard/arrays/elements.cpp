#include "library/standard/arrays/elements.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/array_cursor.h"
#include "runtime/values/copy_observer.h"

namespace calf::arrays {
namespace {

// Values can be moved as bytes. What is left behind must be overwritten without being released.
void relocate(Value* target, const Value* source, size_t count) {
    std::memmove(static_cast<void*>(target), source, count * sizeof(Value));
}

bool is_plain_list(const Array& array) {
    return array.is_packed() && array.has_sequential_indexes();
}

void forget(std::span<Value> values) {
    for (Value& value : values) {
        value.set_type(Type::Null);
    }
}

} // namespace

Positions positions_of(const Array& array) {
    Positions positions(array.size());
    uint32_t next = 0;
    for (uint32_t& position : positions) {
        position = array.skip_holes(next);
        next = position + 1;
    }
    return positions;
}

size_t total_size(std::span<const Value> arrays) {
    size_t total = 0;
    for (const Value& array : arrays) {
        total += array.peek_array().size();
    }
    return total;
}

void append_all(Array& list, std::span<const Value> elements) {
    ListFiller filler(list, elements.size());
    for (const Value& element : elements) {
        filler.add(element);
    }
}

void append_copies(Array& target, size_t count, const Value& value) {
    if (!is_plain_list(target)) {
        for (; count > 0; --count) {
            target.append(value);
        }
        return;
    }
    ListFiller filler(target, count);
    filler.add_copies(count, value);
}

void add_all_renumbered(Array& target, const Array& source) {
    if (source.is_dense() && is_plain_list(target)) {
        append_all(target, values_of(source));
        return;
    }
    for (auto [key, element] : source) {
        add_renumbered(target, key, element);
    }
}

ArrayRef copy_values(const Array& array) {
    ArrayRef list = Array::make(array.size());
    ListFiller filler(*list, array.size());
    for (uint32_t position = 0, end = array.end_position(); position < end; ++position) {
        const Value& element = array.value_at(position);
        if (!element.is_undef()) filler.add(element);
    }
    return list;
}

std::span<Value> open_gap(Array& dense, uint32_t position, uint32_t count) {
    const uint32_t following = dense.size() - position;
    note_shift(dense, following);
    dense.reset_as_fresh();
    append_copies(dense, count, Value());
    const std::span<Value> gap = values_of(dense).subspan(position, count);
    if (following > 0) relocate(gap.data() + count, gap.data(), following);
    forget(gap);
    return gap;
}

void close_gap(Array& dense, uint32_t position, uint32_t count) {
    const std::span<Value> values = values_of(dense);
    const size_t following = values.size() - position - count;
    note_shift(dense, following);
    relocate(values.data() + position, values.data() + position + count, following);
    forget(values.last(count));
    dense.truncate(dense.size() - count);
}

void replace_keeping_cursors(Value& variable, ArrayRef rebuilt) {
    if (variable.is_array() && variable.as_array().has_cursors()) {
        const Array& old = variable.array_for_write(); // Walks over its other holders stay behind.
        Positions new_positions(old.end_position() + 1);
        for (uint32_t position = 0; position < new_positions.size(); ++position) {
            new_positions[position] = std::min(position, rebuilt->end_position());
        }
        ArrayCursor::remap(old, *rebuilt, new_positions.data());
    }
    variable = std::move(rebuilt);
}

StringRef to_string_or_empty(const Value& value) {
    if (value.deref().is_object() && core().unwinding != Unwinding::None) return String::empty();
    try {
        return to_string(value);
    } catch (const Unwind&) {
        if (core().unwinding != Unwinding::Exception) throw;
        return String::empty();
    }
}

void require_array_or_object(const Value& argument, size_t number) {
    if (!argument.deref().is_object()) require_array(argument, number);
}

const Array& require_array(const Value& argument, size_t number) {
    const Value& value = argument.deref();
    if (!value.is_array()) {
        throw_argument_type_error(static_cast<uint32_t>(number), "must be of type array, {} given",
                                  value_name(value));
    }
    return value.as_array();
}

} // namespace calf::arrays
