#pragma once

#include <cstdint>

#include "runtime/values/array.h"

namespace calf {

// A position that follows its element while the array is changed, for `foreach` by reference, array_walk()
// and ArrayIterator. It does not own the array.
//
// When a write separates the array, nothing tells whether the walk's own variable got the copy. So the cursor
// leaves a twin in each such copy, until it next moves.
class ArrayCursor {
public:
    ArrayCursor() = default;
    ArrayCursor(const ArrayCursor&) = delete;
    ~ArrayCursor();

    // The next element of `array` to visit. If that is neither the same array as last time nor a separated
    // copy of it, its internal pointer.
    uint32_t position_in(const Array& array) {
        if (array_ != &array) enter(array);
        return array.skip_holes(position_);
    }
    bool is_in(const Array& array) const { return array_ == &array; }
    // Null once it has been freed.
    const Array* array() const { return array_; }
    void seek(const Array& array, uint32_t position) {
        position_ = position;
        if (array_ != &array) start_in(array);
        if (next_twin_ != this) drop_twins();
    }

    // For code that moves elements. Cursors on `from` continue on `to`, which may be the same array, at
    // new_positions[old position]; the table has one more entry for the end.
    static void remap(const Array& from, const Array& to, const uint32_t* new_positions);
    static void add_twins(const Array& original, const Array& copy);
    static void shift_down(const Array& array, uint32_t count);
    static void clamp(const Array& array);
    static void detach(const Array& array) noexcept;

private:
    template <typename Action>
    static void for_each_in(const Array& array, Action action);
    static void make_room_on_lists();
    void start_in(const Array& array);
    void join_list();
    void move_to(const Array& array, uint32_t position);
    void enter(const Array& array);
    void leave() noexcept;
    void drop_twins() noexcept;

    const Array* array_ = nullptr;
    // While it is in an array, it is on the list for that array's address.
    ArrayCursor* next_ = nullptr;
    ArrayCursor** link_to_this_ = nullptr;
    // A ring of a cursor and the twins that it owns.
    ArrayCursor* next_twin_ = this;
    ArrayCursor* previous_twin_ = this;
    uint32_t position_ = 0;
    bool is_twin_ = false;
};

} // namespace calf
