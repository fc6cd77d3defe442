#include <algorithm>
#include <utility>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "runtime/calls/casts.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/copy_observer.h"

// array_merge() and array_replace() take time in proportion to what they add to a large array.
namespace calf::arrays {
namespace {

bool has_int_key(const Array& array) {
    for (auto [key, element] : array) {
        if (key.is_int()) return true;
    }
    return false;
}

// PHP merges an array with an empty one by returning it as it is, internal pointer and all.
const Value* sole_operand(Arguments arrays) {
    if (arrays.size() != 2) return nullptr;
    const size_t index = arrays[0].as_array().is_empty() ? 1 : 0;
    if (!arrays[1 - index].as_array().is_empty()) return nullptr;
    const Array& array = arrays[index].as_array();
    if (array.is_packed()) return array.is_dense() ? &arrays[index] : nullptr;
    const bool lacks_int_keys = array.has_sequential_indexes() ? !array.contains(0) : !has_int_key(array);
    return lacks_int_keys ? &arrays[index] : nullptr;
}

ArrayRef renumbered_copy(const Array& array, size_t capacity) {
    // Copying a hash table whole is much quicker than adding its keys one by one, unless a small one must
    // then grow.
    constexpr size_t kFewestCopiedWhole = 16;
    const bool is_copied_whole = capacity >= kFewestCopiedWhole || capacity == array.size();
    if (is_copied_whole && !array.is_packed() && array.has_sequential_indexes()) return array.copy();
    note_copy(array);
    ArrayRef copy = make_like(array, capacity);
    add_all_renumbered(*copy, array);
    return copy;
}

// Lists are merged into the longest, and anything else into the first.
size_t choose_base(Arguments arrays) {
    size_t base = 0;
    for (size_t index = 1; index < arrays.size() && arrays[index - 1].as_array().is_packed(); ++index) {
        const Array& array = arrays[index].as_array();
        if (array.is_dense() && array.size() > arrays[base].as_array().size()) base = index;
    }
    return base;
}

// Null if it would have to be copied.
ArrayRef edit_base(const Array& base, size_t total) {
    if (!base.is_dense() && !base.has_sequential_indexes()) return nullptr;
    return edit_argument(base, total - base.size());
}

ArrayRef array_merge(Arguments arrays) {
    if (arrays.empty()) return Array::empty();
    const size_t total = total_size(arrays);
    if (const Value* sole = sole_operand(arrays)) return sole->as_array();
    size_t base = choose_base(arrays);
    ArrayRef result = edit_base(arrays[base].as_array(), total);
    if (!result) {
        base = 0;
        result = renumbered_copy(arrays[0].as_array(), total);
    }
    if (result->is_dense()) result->reset_as_fresh();
    result->set_pointer(0);
    for (size_t index = base; index-- > 0;) {
        result->prepend(arrays[index].as_array());
    }
    // A map's keys may all be there already, so it grows only when it must.
    if (result->is_packed()) result->reserve(total);
    for (const Value& other : arrays.subspan(base + 1)) {
        add_all_renumbered(*result, other.as_array());
    }
    return result;
}

ArrayRef array_replace(const Array& array, Arguments replacements) {
    ArrayRef result = edit_argument(array, total_size(replacements));
    if (!result) result = array.separated_copy();
    // As in a copy, a pointer that is past the end starts over.
    if (result->pointer() >= result->end_position()) result->set_pointer(0);
    for (const Value& replacement : replacements) {
        for (auto [key, element] : replacement.as_array()) {
            result->set(key, element.deref_if_sole());
        }
    }
    return result;
}

[[noreturn]] void throw_recursion() {
    throw_error("Recursion detected");
}

// What array_merge_recursive() collects the values of one key in.
ArrayRef as_collection(const Value& value) {
    return value.is_null() ? Array::list_of({Value()}) : to_array(value);
}

void merge_recursively(Array& target, const Array& source);

void add_to_collection(Array& collection, const Value& added) {
    if (added.is_array() || added.is_object()) {
        merge_recursively(collection, *to_array(added));
    } else {
        collection.append(added);
    }
}

void merge_colliding(Value& existing, const Value& element) {
    // In place, many merges under one key take linear time.
    if (existing.is_array() && !existing.as_array().is_shared()) {
        add_to_collection(existing.array_for_write(), element.deref());
        return;
    }
    ArrayRef collection = as_collection(existing.deref());
    const RecursionGuard guard(*collection);
    if (guard.is_recursive() && existing.is_reference()) throw_recursion();
    add_to_collection(Array::separate(collection), element.deref());
    existing = std::move(collection);
}

void merge_recursively(Array& target, const Array& source) {
    check_native_stack();
    for (auto [key, element] : source) {
        if (key.is_string() && target.contains(key)) {
            merge_colliding(target.find_or_add(key), element);
            target.note_stored(*target.find(key));
        } else {
            add_renumbered(target, key, element);
        }
    }
}

ArrayRef array_merge_recursive(Arguments arrays) {
    if (arrays.empty()) return Array::empty();
    const size_t total = total_size(arrays);
    if (const Value* sole = sole_operand(arrays)) return sole->as_array();
    ArrayRef result = make_like(arrays[0].as_array(), total);
    add_all_renumbered(*result, arrays[0].as_array());
    for (const Value& other : arrays.subspan(1)) {
        merge_recursively(*result, other.as_array());
    }
    return result;
}

void replace_recursively(Array& target, const Array& source) {
    check_native_stack();
    for (auto [key, element] : source) {
        const Value* existing = element.deref().is_array() ? target.find(key) : nullptr;
        if (existing == nullptr || !existing->deref().is_array()) {
            target.set(key, element.deref_if_sole());
            continue;
        }
        const Array& replacement = element.deref().as_array();
        const RecursionGuard guard(replacement);
        if (guard.is_recursive()) throw_recursion();
        Value& nested = target.find_or_add(key);
        if (nested.is_reference()) nested = nested.deref().as_array().copy();
        replace_recursively(nested.array_for_write(), replacement);
        target.note_stored(nested);
    }
}

ArrayRef array_replace_recursive(const Array& array, Arguments replacements) {
    ArrayRef result = array.copy();
    for (const Value& replacement : replacements) {
        replace_recursively(*result, replacement.as_array());
    }
    return result;
}

constexpr Builtin kMergingFunctions[] = {
    builtin<array_merge>("array_merge(array ...$arrays): array"),
    builtin<array_merge_recursive>("array_merge_recursive(array ...$arrays): array"),
    builtin<array_replace>("array_replace(array $array, array ...$replacements): array"),
    builtin<array_replace_recursive>("array_replace_recursive(array $array, array ...$replacements): array"),
};

} // namespace

void add_merging(Library& library) {
    library.add(kArea, kMergingFunctions);
}

} // namespace calf::arrays
