#include "runtime/values/array_cursor.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace calf {
namespace {

// Lists by address, since searching a single one would make a script with many iterators quadratic.
struct LiveCursors {
    std::vector<ArrayCursor*> lists = std::vector<ArrayCursor*>(127); // Odd, as addresses are even.
    size_t joins_until_count = lists.size();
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

ArrayCursor::~ArrayCursor() {
    leave();
    if (!is_twin_) drop_twins();
    previous_twin_->next_twin_ = next_twin_;
    next_twin_->previous_twin_ = previous_twin_;
}

void ArrayCursor::leave() noexcept {
    const Array* array = std::exchange(array_, nullptr);
    if (array == nullptr) return;
    *link_to_this_ = next_;
    if (next_ != nullptr) next_->link_to_this_ = link_to_this_;

    // An array with no cursors can be reused, and its copy deferred.
    const ArrayCursor* other = list_for(*array);
    while (other != nullptr && other->array_ != array) {
        other = other->next_;
    }
    if (other == nullptr) array->note_no_cursors();
}

void ArrayCursor::drop_twins() noexcept {
    for (ArrayCursor* next = next_twin_; next != this;) {
        delete std::exchange(next, next->next_twin_);
    }
}

void ArrayCursor::enter(const Array& array) {
    const ArrayCursor* twin = next_twin_;
    while (twin != this && twin->array_ != &array) {
        twin = twin->next_twin_;
    }
    seek(array, twin != this ? twin->position_ : array.pointer());
}

void ArrayCursor::move_to(const Array& array, uint32_t position) {
    position_ = position;
    if (array_ == &array) return;
    leave();
    array.note_cursor();
    array_ = &array;
    join_list();
}

void ArrayCursor::join_list() {
    link_to_this_ = &list_for(*array_);
    next_ = std::exchange(*link_to_this_, this);
    if (next_ != nullptr) next_->link_to_this_ = &next_;
}

// Not in move_to(), which runs while a list is walked.
void ArrayCursor::start_in(const Array& array) {
    if (--core().state<LiveCursors>().joins_until_count == 0) make_room_on_lists();
    move_to(array, position_);
}

void ArrayCursor::make_room_on_lists() {
    auto& live = core().state<LiveCursors>();
    std::vector<ArrayCursor*> cursors;
    for (ArrayCursor* cursor : live.lists) {
        for (; cursor != nullptr; cursor = cursor->next_) {
            cursors.push_back(cursor);
        }
    }
    live.joins_until_count = std::max(live.lists.size(), cursors.size());
    if (cursors.size() <= live.lists.size()) return;
    live.lists.assign(2 * cursors.size() + 1, nullptr);
    for (ArrayCursor* cursor : cursors) {
        cursor->join_list();
    }
}

void ArrayCursor::remap(const Array& from, const Array& to, const uint32_t* new_positions) {
    for_each_in(from, [&](ArrayCursor& cursor) {
        cursor.move_to(to, new_positions[std::min(cursor.position_, from.end_position())]);
    });
}

void ArrayCursor::add_twins(const Array& original, const Array& copy) {
    for_each_in(original, [&](ArrayCursor& cursor) {
        auto* twin = new ArrayCursor;
        twin->is_twin_ = true;
        twin->previous_twin_ = &cursor;
        twin->next_twin_ = std::exchange(cursor.next_twin_, twin);
        twin->next_twin_->previous_twin_ = twin;
        twin->move_to(copy, cursor.position_);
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
    for_each_in(array, [](ArrayCursor& cursor) {
        if (cursor.is_twin_) {
            delete &cursor;
        } else {
            cursor.leave();
        }
    });
}

} // namespace calf
