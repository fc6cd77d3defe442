#pragma once

#include <cstdint>

#include "runtime/values/array.h"

namespace calf {

// A position that follows its element while the array is changed, for `foreach` by reference, array_walk()
// and ArrayIterator. It does not own the array.
class ArrayCursor {
public:
    ArrayCursor() = default;
    ArrayCursor(const ArrayCursor&) = delete;
    ~ArrayCursor() { leave(); }

    // The next element of `array` to visit. If that is another array than last time, its internal pointer.
    uint32_t position_in(const Array& array);
    bool is_in(const Array& array) const { return array_ == &array; }
    void seek(const Array& array, uint32_t position);

    // For code that moves elements. Cursors on `from` continue on `to`, which may be the same array, at
    // new_positions[old position]; the table has one more entry for the end.
    static void remap(const Array& from, const Array& to, const uint32_t* new_positions);
    static void shift_down(const Array& array, uint32_t count);
    static void clamp(const Array& array);
    static void detach(const Array& array) noexcept;

private:
    template <typename Action>
    static void for_each_in(const Array& array, Action action);
    void leave() noexcept;

    const Array* array_ = nullptr;
    // While it is in an array, it is on the list for that array's address.
    ArrayCursor* next_ = nullptr;
    ArrayCursor** link_to_this_ = nullptr;
    uint32_t position_ = 0;
};

} // namespace calf
