#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "runtime/values/array.h"

// What the array functions share: ways to copy, move and address elements.
namespace calf::arrays {

using Positions = std::vector<uint32_t>;

// Where the elements are, in order.
Positions positions_of(const Array& array);

// How many elements these arrays have together.
size_t total_size(std::span<const Value> arrays);

// An empty array with room for `capacity` elements under keys like those of `model`.
inline ArrayRef make_like(const Array& model, size_t capacity) {
    return model.is_packed() ? Array::make(capacity) : Array::make_hash(capacity);
}

// Adds an element that comes from another array: a string key stays, and an int key becomes the next index.
inline void add_renumbered(Array& target, ArrayKey key, const Value& element) {
    if (key.is_string()) {
        target.set(key, element.deref_if_sole());
    } else {
        target.append(element.deref_if_sole());
    }
}

inline void add_element(Array& target, ArrayKey key, const Value& element, bool preserve_keys) {
    if (preserve_keys) {
        target.set(key, element.deref_if_sole());
    } else {
        add_renumbered(target, key, element);
    }
}

// Appends a known number of elements to a list with none of append()'s checks. The list must have sequential
// indexes, and all `count` elements must be added before anything can throw or look at it.
class ListFiller {
public:
    ListFiller(Array& list, size_t count) : list_(list) {
        list.reserve(list.size() + count);
        next_ = list.packed_values() + list.size();
        // This compiles to two additions.
        for (size_t claimed = 0; claimed < count; ++claimed) {
            list.claim_last();
        }
    }

    // For a value that holds no array, object or resource.
    [[gnu::always_inline]] void add_scalar(Value value) { next_++->initialize(std::move(value)); }

    // For an element of another array.
    [[gnu::always_inline]] void add(const Value& element) {
        const Value* copied = &element;
        if (element.type() >= Type::Array) {
            copied = &element.deref_if_sole();
            list_.note_stored(*copied);
        }
        if (copied->is_counted()) copied->as_cell().retain();
        next_++->set_bits(*copied);
    }

    void add_copies(size_t count, const Value& element) {
        const Value copied = element.deref_if_sole();
        list_.note_stored(copied);
        if (copied.is_counted()) copied.as_cell().refcount += count;
        for (; count > 0; --count) {
            next_++->set_bits(copied);
        }
    }

private:
    Array& list_;
    Value* next_;
};

// To a list with sequential indexes.
void append_all(Array& list, std::span<const Value> elements);
void append_copies(Array& target, size_t count, const Value& value);
void add_all_renumbered(Array& target, const Array& source);
// A list of the elements.
ArrayRef copy_values(const Array& array);

// Whether a script could notice when this value is freed.
inline bool holds_identity(const Value& value) {
    return value.is_array() ? value.peek_array().may_hold_identity() : value.type() > Type::Array;
}

// A stand-in for a copy of an argument of the running built-in, for about `change_count` changes: the
// argument itself if no script can tell, or else its next version, which outdates it. Null if a real copy is
// needed.
inline ArrayRef edit_argument(const Array& argument, size_t change_count) {
    const bool is_unseen = !argument.is_shared() && !argument.may_hold_identity() && !argument.has_cursors();
    return is_unseen ? ArrayRef(argument) : argument.next_version(change_count);
}

// Whether erasing this many elements leaves an array that is quick to walk.
inline bool stays_compact(const Array& array, size_t erased_count) {
    return array.size() >= erased_count + array.end_position() / 4;
}

inline bool is_reusable_list(const Array& array) {
    return array.is_exclusive() && array.is_dense() && !array.has_cursors();
}

inline std::span<Value> values_of(const Array& dense) {
    return {dense.packed_values(), dense.size()};
}

// Inserts `count` nulls into a dense array and returns them. Who fills them calls note_stored().
std::span<Value> open_gap(Array& dense, uint32_t position, uint32_t count);
// Removes `count` elements, which hold nothing to release, from a dense array.
void close_gap(Array& dense, uint32_t position, uint32_t count);

// Stores an array that was rebuilt from the one in `variable`. A `foreach` by reference over the variable
// goes on at the position that it had.
void replace_keeping_cursors(Value& variable, ArrayRef rebuilt);

// As to_string(), but an object whose conversion throws gives "", and the exception stays pending. PHP's
// array functions go on in this way, and so warn of later elements. The caller ends with check_pending().
StringRef to_string_or_empty(const Value& value);

// For an `object|array` parameter, whose TypeError in PHP names only the array.
void require_array_or_object(const Value& argument, size_t number);
// The array in the argument with this number, counted from 1, or PHP's TypeError.
const Array& require_array(const Value& argument, size_t number);

} // namespace calf::arrays
