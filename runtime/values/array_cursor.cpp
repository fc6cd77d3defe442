#include "runtime/values/array_cursor.h"

#include <algorithm>
#include <array>
#include <utility>

namespace calf {
namespace {

// Lists by address, since searching a single one would make a script with many iterators quadratic.
struct LiveCursors {
    std::array<ArrayCursor*, 4093> lists{};
};

ArrayCursor*& list_for(const Array& array) {
    auto& lists = core().state<LiveCursors>().lists;
    return lists[reinterpret_cast<uintptr_t>(&array) % lists.size()];
}

} // namespace

// `action` may take the cursor off the list.
template <typename Action>
void ArrayCursor::for_each_in(const Array& array, Action action) {
    for (ArrayCursor* next = list_for(array); next != nullptr;) {
        ArrayCursor& cursor = *std::exchange(next, next->next_);
        if (cursor.array_ == &array) action(cursor);
    }
}

void ArrayCursor::leave() noexcept {
    if (std::exchange(array_, nullptr) == nullptr) return;
    *link_to_this_ = next_;
    if (next_ != nullptr) next_->link_to_this_ = link_to_this_;
}

uint32_t ArrayCursor::position_in(const Array& array) {
    if (array_ != &array) seek(array, array.pointer());
    return array.skip_holes(position_);
}

void ArrayCursor::seek(const Array& array, uint32_t position) {
    position_ = position;
    if (array_ == &array) return;
    leave();
    array.note_cursor();
    array_ = &array;
    link_to_this_ = &list_for(array);
    next_ = std::exchange(*link_to_this_, this);
    if (next_ != nullptr) next_->link_to_this_ = &next_;
}

void ArrayCursor::remap(const Array& from, const Array& to, const uint32_t* new_positions) {
    for_each_in(from, [&](ArrayCursor& cursor) {
        cursor.seek(to, new_positions[std::min(cursor.position_, from.end_position())]);
    });
}

void ArrayCursor::shift_down(const Array& array, uint32_t count) {
    for_each_in(array,
                [count](ArrayCursor& cursor) { cursor.position_ -= std::min(cursor.position_, count); });
}

void ArrayCursor::clamp(const Array& array) {
    for_each_in(array, [&](ArrayCursor& cursor) {
        cursor.position_ = std::min(cursor.position_, array.end_position());
    });
}

void ArrayCursor::detach(const Array& array) noexcept {
    for_each_in(array, [](ArrayCursor& cursor) { cursor.leave(); });
}

} // namespace calf
