#pragma once

#include <cstdint>
#include <vector>

#include "runtime/errors/errors.h"
#include "runtime/values/array.h"

namespace calf::arrays {

// Whether the running built-in may change this argument: only its slot holds it, and dropping an element runs
// no destructor.
bool may_reuse(const Array& argument);

// An argument of the running built-in, less some elements. Nothing changes until the result is taken, so
// callbacks and errors find the argument whole. It is then changed in place if it may be reused. Taking the
// result first throws any exception that is pending.
class Remainder {
public:
    explicit Remainder(const Array& argument) : array_(argument), is_dropped_(argument.end_position()) {}

    void drop_at(uint32_t position) { is_dropped_[position] = true; }

    // With the argument's next index and internal pointer.
    ArrayRef take_as_copy() const;
    // With those of an array that was built from the remaining elements.
    ArrayRef take_as_fresh() const;

private:
    const Array& array_;
    std::vector<bool> is_dropped_;
};

// An empty array in which to gather at least `least_count` elements of `source`.
ArrayRef make_for_part(const Array& source, size_t least_count);

// The elements for which keeps(key, element) holds, as a fresh array. `least_kept` is a guess.
template <typename Keeps>
ArrayRef keep_where(const Array& argument, Keeps keeps, size_t least_kept = 0) {
    if (!may_reuse(argument)) {
        ArrayRef kept = make_for_part(argument, least_kept);
        for (auto [key, element] : argument) {
            if (keeps(key, element)) kept->set(key, element.deref_if_sole());
        }
        return kept;
    }
    Remainder remainder(argument);
    for (auto [key, element] : argument) {
        if (!keeps(key, element)) remainder.drop_at(argument.position_of(element));
    }
    return remainder.take_as_fresh();
}

} // namespace calf::arrays
