#include "library/standard/arrays/remainder.h"

#include <algorithm>

#include "library/standard/arrays/elements.h"
#include "runtime/values/copy_observer.h"

namespace calf::arrays {
namespace {

// A smaller array is as quickly built anew.
constexpr uint32_t kSmallestReused = 16;

} // namespace

bool may_reuse(const Array& argument) {
    return argument.size() >= kSmallestReused && !argument.is_shared() && !argument.may_hold_identity() &&
           !argument.has_cursors();
}

// Room for all spares the growing, where little of it can be wasted.
ArrayRef make_for_part(const Array& source, size_t least_count) {
    const bool has_room_for_all = source.size() < kSmallestReused || least_count > source.size() / 2;
    return make_like(source, has_room_for_all ? source.size() : 0);
}

ArrayRef Remainder::take_as_copy() const {
    check_pending();
    const bool is_reused = may_reuse(array_);
    if (is_reused) note_rebuild(array_, array_.size());
    ArrayRef result = is_reused ? ArrayRef(array_) : array_.copy();
    if (result->pointer() >= result->end_position()) result->set_pointer(0);
    for (uint32_t position = 0; position < is_dropped_.size(); ++position) {
        if (is_dropped_[position]) result->erase_at(position);
    }
    return result;
}

ArrayRef Remainder::take_as_fresh() const {
    check_pending();
    const size_t kept = array_.size() - std::count(is_dropped_.begin(), is_dropped_.end(), true);
    // A result that is mostly holes would be slow to walk, and would hold on to their memory.
    if (kept >= array_.end_position() / 2 && may_reuse(array_)) {
        ArrayRef result = take_as_copy();
        result->reset_as_fresh();
        return result;
    }
    ArrayRef result = Array::make();
    for (auto [key, element] : array_) {
        if (!is_dropped_[array_.position_of(element)]) result->set(key, element.deref_if_sole());
    }
    return result;
}

} // namespace calf::arrays
