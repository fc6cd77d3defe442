#include "runtime/values/array_cursor.h"

#include <algorithm>
#include <vector>

#include "runtime/runtime.h"

namespace calf {
namespace {

struct LiveCursors {
    std::vector<ArrayCursor*> all;
};

std::vector<ArrayCursor*>& live_cursors() {
    return runtime().state<LiveCursors>().all;
}

} // namespace

ArrayCursor::ArrayCursor() {
    live_cursors().push_back(this);
}

ArrayCursor::~ArrayCursor() {
    std::vector<ArrayCursor*>& cursors = live_cursors();
    const auto found = std::find(cursors.rbegin(), cursors.rend(), this);
    if (found == cursors.rend()) return;
    *found = cursors.back();
    cursors.pop_back();
}

uint32_t ArrayCursor::position_in(const Array& array) {
    if (array_ != &array) seek(array, array.pointer());
    return array.skip_holes(position_);
}

void ArrayCursor::seek(const Array& array, uint32_t position) {
    array.note_cursor();
    array_ = &array;
    position_ = position;
}

void ArrayCursor::remap(const Array& from, const Array& to, const uint32_t* new_positions) {
    for (ArrayCursor* cursor : live_cursors()) {
        if (cursor->array_ != &from) continue;
        cursor->seek(to, new_positions[std::min(cursor->position_, from.end_position())]);
    }
}

void ArrayCursor::shift_down(const Array& array, uint32_t count) {
    for (ArrayCursor* cursor : live_cursors()) {
        if (cursor->array_ == &array) cursor->position_ -= std::min(cursor->position_, count);
    }
}

void ArrayCursor::clamp(const Array& array) {
    for (ArrayCursor* cursor : live_cursors()) {
        if (cursor->array_ == &array) cursor->position_ = std::min(cursor->position_, array.end_position());
    }
}

void ArrayCursor::detach(const Array& array) noexcept {
    for (ArrayCursor* cursor : live_cursors()) {
        if (cursor->array_ == &array) cursor->array_ = nullptr;
    }
}

} // namespace calf
