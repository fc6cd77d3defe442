// How a version of an Array leaves its chain when it dies. Destructors must run as if it had been a full
// copy.

#include <algorithm>
#include <utility>

#include "runtime/support/small_vector.h"
#include "runtime/values/array_changes.h"

namespace calf {

// Returns whether it has storage of its own now, and so is to be freed like any array.
bool Array::leave_chain() noexcept {
    if (has_older() && changes().older->is_dying()) changes().older->settle();
    if (is_outdated() && newer_->is_dying()) newer_->settle();
    if (!is_outdated() && !has_older()) return true;

    // In the usual case it is the oldest, and nothing can tell in what order its log is released.
    const bool dies_unseen =
        is_outdated() && (newer_->changes().log.size() == 0 || (!has_older() && !may_hold_identity()));
    if (!dies_unseen && !release_own_elements()) return true;
    if (!is_outdated()) {
        hand_storage_back();
    } else if (has_older()) {
        join_neighbours();
    } else {
        newer_->flags &= ~kHasOlder;
        newer_->changes().log.clear();
    }
    return false;
}

// Calls `action` with each position whose element neither neighbour shares.
template <typename Action>
void Array::for_each_own_position(Action action) const {
    if (is_outdated()) {
        for (const UndoLog::Entry& entry : newer_->changes().log) {
            if (!has_older() || !changes().shares(entry.position())) action(entry.position());
        }
        return;
    }
    const Changes& since = changes();
    const int64_t end = used_;
    for (int64_t position = 0; position < std::min<int64_t>(since.shift, end); ++position) {
        action(position);
    }
    for (const UndoLog::Entry& entry : since.log) {
        if (entry.position() + since.shift < used_) action(entry.position() + since.shift);
    }
    for (int64_t position = std::max<int64_t>(int64_t{since.older_end} + since.shift, 0); position < end;
         ++position) {
        action(position);
    }
}

// Leaves nulls. Returns false if a destructor touched a neighbour, so that this version had to settle.
bool Array::release_own_elements() noexcept {
    const auto element_at = [this](uint32_t position) -> Value& {
        return is_outdated() ? newer_->changes().log.find(position)->value : slot_at(position);
    };
    SmallVector<uint32_t> positions;
    for_each_own_position([&](uint32_t position) {
        if (element_at(position).is_counted()) positions.push_back(position);
    });
    std::sort(positions.begin(), positions.end());

    flags |= kDying;
    for (const uint32_t position : positions) {
        pointer_ = position;
        element_at(position) = nullptr;
        if (!is_dying()) return false;
    }
    return true;
}

// Makes a dying version what a full copy would be by now: it holds the elements that it has not reached, and
// no others. Its neighbours hold those, so releasing them here frees nothing.
void Array::settle() noexcept {
    const LiftedMemoryLimit lifted;
    flags &= ~kDying;
    if (has_older()) changes().older->rebuild();
    if (is_outdated()) rebuild();
    for (uint32_t position = 0; position < pointer_; ++position) {
        slot_at(position) = nullptr;
    }
}

void Array::hand_storage_back() noexcept {
    Changes& since = changes();
    if (is_packed()) {
        values_ += since.shift;
        dropped_ += since.shift;
        capacity_ -= since.shift;
        used_ = since.older_end;
    } else {
        for_each_own_position([this](uint32_t position) {
            if (const String* name = buckets_[position].name) name->release();
        });
    }
    undo(since, 0);
    since.log.forget();
    since.older->take_storage_of(*this);
}

// The older neighbour's log takes what it still needs from this version's, and passes to the newer neighbour.
void Array::join_neighbours() noexcept {
    const LiftedMemoryLimit lifted;
    Changes& before = changes();
    Changes& after = newer_->changes();
    for (const UndoLog::Entry& entry : after.log) {
        if (!before.shares(entry.position())) continue;
        before.log.add(entry.position() - before.shift, entry.value, entry.index, entry.name);
        if (before.patience != 0) --before.patience;
    }
    before.shift += after.shift;
    before.older->newer_ = newer_;
    after.log.clear();
    after = before;
}

} // namespace calf
