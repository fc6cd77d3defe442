#include <algorithm>
#include <optional>
#include <utility>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "runtime/calls/casts.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/array_cursor.h"
#include "runtime/values/copy_observer.h"

// Functions that cut an array or add at its ends.
namespace calf::arrays {
namespace {

// A run of elements, by ordinal.
struct Window {
    uint32_t start;
    uint32_t length;

    uint32_t end() const { return start + length; }
};

// Negative numbers count from the end, and what lies outside the array is cut off.
Window window_in(const Array& array, int64_t offset, std::optional<int64_t> length) {
    const int64_t size = array.size();
    const int64_t start = std::clamp<int64_t>(offset < 0 ? size + offset : offset, 0, size);
    const int64_t available = size - start;
    const int64_t wanted = length.value_or(available);
    const int64_t count = std::clamp<int64_t>(wanted < 0 ? available + wanted : wanted, 0, available);
    return {static_cast<uint32_t>(start), static_cast<uint32_t>(count)};
}

uint32_t position_of_ordinal(const Array& array, uint32_t ordinal) {
    if (array.size() == array.end_position()) return ordinal;
    uint32_t position = array.first_position();
    for (; ordinal > 0; --ordinal) {
        position = array.skip_holes(position + 1);
    }
    return position;
}

ArrayRef copy_window(const Array& array, Window window, bool preserve_keys) {
    const bool keeps_offset = preserve_keys && window.start > 0;
    ArrayRef result = keeps_offset ? Array::make_hash(window.length) : make_like(array, window.length);
    if (array.is_dense() && !keeps_offset) {
        append_all(*result, values_of(array).subspan(window.start, window.length));
        return result;
    }
    uint32_t position = position_of_ordinal(array, window.start);
    for (uint32_t copied = 0; copied < window.length; ++copied) {
        add_element(*result, array.key_at(position), array.value_at(position), preserve_keys);
        position = array.skip_holes(position + 1);
    }
    return result;
}

// Drops the elements around a window, where that gives the keys of the slice. Null if it has to be copied.
ArrayRef trim_to_window(const Array& array, Window window, bool preserve_keys) {
    const uint32_t dropped = array.size() - window.length;
    const bool moves_head = array.is_dense() && !preserve_keys;
    const bool keeps_keys = (preserve_keys || array.has_only_names()) && stays_compact(array, dropped);
    ArrayRef slice = moves_head || keeps_keys ? edit_argument(array, dropped) : nullptr;
    if (!slice) return nullptr;
    while (slice->size() > window.end()) {
        slice->erase_at(slice->end_position() - 1);
    }
    if (moves_head) slice->drop_head(window.start);
    while (slice->size() > window.length) {
        slice->erase_at(slice->first_position());
    }
    slice->reset_as_fresh();
    return slice;
}

ArrayRef array_slice(const Array& array, int64_t offset, std::optional<int64_t> length, bool preserve_keys) {
    const Window window = window_in(array, offset, length);
    if (window.length == 0) return Array::empty();
    // A small part is copied, so that it does not keep a large block.
    if (window.length >= array.size() / 2) {
        if (ArrayRef slice = trim_to_window(array, window, preserve_keys)) return slice;
        note_copy(array);
    }
    return copy_window(array, window, preserve_keys);
}

// Whether a splice leaves the other elements of a list where they are.
bool moves_nothing(const Array& array, Window window, uint32_t inserted_count) {
    if (!array.is_dense() || array.has_cursors()) return false;
    return window.start == 0 || window.end() == array.size() || window.length == inserted_count;
}

void splice_without_moving(Array& list, Window window, const Array& inserted) {
    if (window.length == inserted.size()) {
        uint32_t index = window.start;
        for (auto [key, element] : inserted) {
            list.set(index++, element.deref_if_sole());
        }
    } else if (window.end() == list.size()) {
        list.truncate(window.start);
        list.reset_as_fresh();
        for (auto [key, element] : inserted) {
            list.append(element.deref_if_sole());
        }
    } else {
        list.drop_head(window.length);
        list.prepend(inserted);
    }
    list.reset_as_fresh();
}

void splice_list(Array& list, Window window, const Array& inserted) {
    for (Value& removed : values_of(list).subspan(window.start, window.length)) {
        removed = Value();
    }
    if (inserted.size() > window.length) open_gap(list, window.end(), inserted.size() - window.length);
    if (inserted.size() < window.length) close_gap(list, window.start, window.length - inserted.size());
    Value* slot = list.packed_values() + window.start;
    for (auto [key, element] : inserted) {
        list.note_stored(element);
        *slot++ = element.deref_if_sole();
    }
    list.reset_as_fresh();
}

// What becomes of a `foreach` by reference that is on its last element.
enum class LoopAtEnd : uint8_t { Ends, KeepsPosition };

// Any other follows its next element, or goes on after the inserted ones if that was removed.
void move_cursors(const Array& old, const Array& spliced, Window window, uint32_t inserted_count,
                  LoopAtEnd at_end) {
    Positions new_positions(old.end_position() + 1);
    uint32_t ordinal = 0;
    for (uint32_t position = 0; position < new_positions.size(); ++position) {
        new_positions[position] = ordinal < window.start
                                      ? ordinal
                                      : std::max(ordinal, window.end()) - window.length + inserted_count;
        if (position < old.end_position() && !old.value_at(position).is_undef()) ++ordinal;
    }
    if (at_end == LoopAtEnd::KeepsPosition)
        new_positions.back() = std::min(old.end_position(), spliced.end_position());
    ArrayCursor::remap(old, spliced, new_positions.data());
}

ArrayRef spliced_copy(const Array& array, Window window, const Array& inserted) {
    note_shift(array, array.size() - window.length);
    ArrayRef result = make_like(array, size_t{array.size()} - window.length + inserted.size());
    auto add_inserted = [&] {
        for (auto [key, element] : inserted) {
            result->append(element.deref_if_sole());
        }
    };
    uint32_t ordinal = 0;
    for (auto [key, element] : array) {
        if (ordinal == window.start) add_inserted();
        if (ordinal < window.start || ordinal >= window.end()) add_renumbered(*result, key, element);
        ++ordinal;
    }
    if (window.start == array.size()) add_inserted();
    return result;
}

// The caller keeps the removed elements alive, so no destructor runs in here.
void splice(Value& variable, Window window, const ArrayRef& inserted, LoopAtEnd at_end) {
    const Array& array = variable.as_array();
    if (moves_nothing(array, window, inserted->size())) {
        Array& list = variable.array_for_edit(size_t{window.length} + inserted->size());
        splice_without_moving(list, window, *inserted);
        return;
    }
    if (is_reusable_list(array)) {
        splice_list(variable.array_for_write(), window, *inserted);
        return;
    }
    ArrayRef result = spliced_copy(array, window, *inserted);
    // Walks over the array's other holders stay behind.
    if (array.has_cursors())
        move_cursors(variable.array_for_write(), *result, window, inserted->size(), at_end);
    variable = std::move(result);
}

ArrayRef array_splice(Reference& array, int64_t offset, std::optional<int64_t> length,
                      const Value& replacement) {
    const ArrayRef inserted = to_array(replacement);
    const Window window = window_in(array.value.as_array(), offset, length);
    ArrayRef removed = copy_window(array.value.as_array(), window, false);
    splice(array.value, window, inserted, LoopAtEnd::KeepsPosition);
    return removed;
}

int64_t array_unshift(Reference& array, Arguments values) {
    ArrayRef inserted = Array::make(values.size());
    for (const Value& value : values) {
        inserted->append(value);
    }
    splice(array.value, {0, 0}, inserted, LoopAtEnd::Ends);
    return array.value.as_array().size();
}

int64_t array_push(Reference& array, Arguments values) {
    Array& target = array.value.array_for_edit(values.size());
    for (const Value& value : values) {
        target.append(value);
    }
    return target.size();
}

Value array_pop(Reference& array) {
    if (array.value.as_array().is_empty()) return {};
    return array.value.array_for_edit().pop();
}

Value array_shift(Reference& array) {
    if (array.value.as_array().is_empty()) return {};
    return array.value.array_for_edit().shift();
}

ArrayRef array_pad(const Array& array, int64_t length, const Value& value) {
    const uint64_t size = length < 0 ? 0 - static_cast<uint64_t>(length) : static_cast<uint64_t>(length);
    if (size <= array.size()) return array;
    if (size > Array::kMaxSize)
        throw_argument_value_error(2, "must not exceed the maximum allowed array size");
    const auto padding = static_cast<uint32_t>(size - array.size());
    if (ArrayRef list = array.is_dense() ? edit_argument(array, padding) : nullptr) {
        const std::span<Value> gap =
            length < 0 ? list->open_head(padding) : open_gap(*list, list->size(), padding);
        list->note_stored(value);
        std::fill(gap.begin(), gap.end(), value);
        return list;
    }
    note_copy(array);
    ArrayRef result = make_like(array, size);
    if (length < 0) append_copies(*result, padding, value);
    add_all_renumbered(*result, array);
    if (length > 0) append_copies(*result, padding, value);
    return result;
}

ArrayRef array_chunk(const Array& array, int64_t length, bool preserve_keys) {
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    if (array.is_empty()) return Array::empty();
    const auto chunk_size = static_cast<uint32_t>(std::min<int64_t>(length, array.size()));
    ArrayRef chunks = Array::make((array.size() - 1) / chunk_size + 1);
    ArrayRef chunk;
    for (auto [key, element] : array) {
        if (!chunk) chunk = preserve_keys ? Array::make_hash(chunk_size) : Array::make(chunk_size);
        if (preserve_keys) {
            chunk->set(key, element.deref_if_sole());
        } else {
            chunk->append(element.deref_if_sole());
        }
        if (chunk->size() == chunk_size) chunks->append(std::exchange(chunk, nullptr));
    }
    if (chunk) chunks->append(std::move(chunk));
    return chunks;
}

constexpr Builtin kSlicingFunctions[] = {
    builtin<array_slice>(
        "array_slice(array $array, int $offset, ?int $length = null, bool $preserve_keys = false): array"),
    builtin<array_splice>(
        "array_splice(array &$array, int $offset, ?int $length = null, mixed $replacement = []): array"),
    builtin<array_push>("array_push(array &$array, mixed ...$values): int"),
    builtin<array_pop>("array_pop(array &$array): mixed"),
    builtin<array_shift>("array_shift(array &$array): mixed"),
    builtin<array_unshift>("array_unshift(array &$array, mixed ...$values): int"),
    builtin<array_pad>("array_pad(array $array, int $length, mixed $value): array"),
    builtin<array_chunk>("array_chunk(array $array, int $length, bool $preserve_keys = false): array"),
};

} // namespace

void add_slicing(Library& library) {
    library.add(kArea, kSlicingFunctions);
}

} // namespace calf::arrays
