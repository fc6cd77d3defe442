// Making a new version of an Array, logging its changes, and restoring an old one. See array_changes.h.

#include <algorithm>
#include <cstring>
#include <new>

#include "runtime/values/array_changes.h"
#include "runtime/values/readers.h"

namespace calf {
namespace {

// A logged change costs as much as copying a dozen elements or two.
uint32_t patience_for(uint32_t size) {
    return size / 64 + 8;
}

// Restoring a version walks the chain, which must not cost much more than copying it.
uint32_t most_chain_work_for(uint32_t size) {
    return size + 64;
}

bool has_key(const UndoLog::Entry& entry, ArrayKey key) {
    if (entry.value.is_undef()) return false;
    if (key.is_int()) return entry.name == nullptr && entry.index == key.as_int();
    return entry.name != nullptr && entry.name->equals(key.as_string());
}

} // namespace

void Array::note_reader() const {
    if (is_outdated()) restore();
    reader_ = WaitingReader::add_running_to(reader_);
}

ArrayRef Array::successor(size_t change_count) const {
    ArrayRef next = next_version(change_count);
    if (!next) next = separated_copy();
    return next;
}

ArrayRef Array::next_version(size_t change_count) const {
    if (is_outdated()) restore();
    const Deferral& deferral = core().deferral;
    const uint32_t smallest = eager_copies_ != 0 ? deferral.smallest_reread_array : deferral.smallest_array;
    if (size_ < smallest || change_count > patience_for(size_)) return nullptr;
    if ((flags & (kMayHoldReference | kHasCursors)) != 0 || WaitingReader::exists(reader_)) return nullptr;
    const uint32_t chain_work = has_older() ? changes().chain_work + changes().log.size() + 1 : 0;
    if (chain_work > most_chain_work_for(size_)) return nullptr;

    auto& old = const_cast<Array&>(*this);
    if (has_inline_storage()) old.move_storage_out();
    auto* next = new (heap().allocate(sizeof(Array) + sizeof(Changes))) Array(nullptr);
    new (&next->changes())
        Changes{.older = &old,
                .older_end = used_,
                .patience = patience_for(size_),
                .chain_work = chain_work,
                .shortest_end = has_older() ? std::min(used_, changes().shortest_end) : used_,
                .written_at = note_deferral()};
    next->inline_bytes_ = sizeof(Changes);
    next->flags = flags | kHasOlder;
    next->size_ = size_;
    next->pointer_ = pointer_for_copy();
    next->next_index_ = next_index_;
    next->is_sparse_ = is_sparse_;
    next->take_storage_of(old);

    old.flags = (flags & ~kHashed) | kOutdated;
    old.newer_ = next;
    old.used_ = 0;
    old.capacity_ = 0;
    old.reader_ = 0;
    return ArrayRef::adopt(next);
}

void Array::take_storage_of(const Array& other) {
    flags = (flags & ~kOutdated) | (other.flags & kHashed);
    values_ = other.values_;
    used_ = other.used_;
    capacity_ = other.capacity_;
    dropped_ = other.dropped_;
}

void Array::log_change(uint32_t position) {
    Changes& since = changes();
    if (since.patience == 0 || since.older->is_dying()) return leave_older();
    --since.patience;
    if (!since.shares(position)) return;
    if (is_packed()) return since.log.add(position - since.shift, values_[position], 0, nullptr);
    const Bucket& bucket = buckets_[position];
    since.log.add(position, bucket.value, bucket.index, bucket.name);
}

void Array::before_growth(size_t slots) {
    // An old version is restored from the storage, or gets it back.
    constexpr size_t kMostGrowth = 8;
    if (has_older() && slots > kMostGrowth * changes().shortest_end) leave_older();
}

void Array::leave_older() {
    Array& older = *changes().older;
    if (older.is_dying()) return older.settle();
    note_restore(older, changes().written_at, RestoreCause::Changes);
    older.rebuild();
}

void Array::restore() const {
    auto& old = const_cast<Array&>(*this);
    if (is_dying()) return old.settle();
    if (newer_->is_dying()) return newer_->settle();
    note_restore(*this, newer_->changes().written_at, RestoreCause::Read);
    constexpr uint16_t kCopiesBeforeNextTry = 7;
    eager_copies_ = kCopiesBeforeNextTry;
    newer_->eager_copies_ = kCopiesBeforeNextTry;
    old.rebuild();
}

// Gives an outdated version storage of its own. The versions behind it stay with it.
void Array::rebuild() {
    Array& newer = *newer_;
    const uint32_t end = newer.changes().older_end;
    const Array* newest = this;
    int32_t offset = 0;
    while (newest->is_outdated()) {
        newest = newest->newer_;
        offset += newest->changes().shift;
    }

    if (newest->is_packed()) {
        // The versions behind it may start before its head, or end after its end.
        int64_t head_room = 0;
        int64_t capacity = std::min(newest->capacity_ - offset, end * 2);
        int64_t start = 0;
        for (const Array* version = this; version->has_older(); version = version->changes().older) {
            start += version->changes().shift;
            head_room = std::max(head_room, -start);
            capacity = std::max(capacity, start + version->changes().older_end);
        }
        values_ = static_cast<Value*>(heap().allocate((head_room + capacity) * sizeof(Value))) + head_room;
        std::memcpy(static_cast<void*>(values_), newest->values_ + offset, size_t{end} * sizeof(Value));
        used_ = end;
        capacity_ = static_cast<uint32_t>(capacity);
        dropped_ = static_cast<uint32_t>(head_room);
    } else {
        copy_buckets_of(*newest, heap().allocate(newest->storage_bytes()));
    }
    flags &= ~kOutdated;
    for (const Array* version = newest; version != this; version = version->changes().older) {
        offset -= version->changes().shift;
        undo(version->changes(), offset);
    }
    retain_elements();
    newer.flags &= ~kHasOlder;
    newer.changes().log.clear();
}

// Writes a log back into this array's storage, and changes no count. The log's position p is p - offset here.
void Array::undo(const Changes& since, int32_t offset) {
    if (!is_packed()) {
        const auto unlink_element = [this](uint32_t position) {
            if (position < used_ && !buckets_[position].value.is_undef()) unlink(position);
        };
        for (; used_ > since.older_end; --used_) {
            unlink_element(used_ - 1);
        }
        for (const UndoLog::Entry& entry : since.log) {
            unlink_element(entry.position());
        }
        used_ = since.older_end;
    }

    uint32_t first_written = used_;
    for (const UndoLog::Entry& entry : since.log) {
        const uint32_t position = entry.position() - offset;
        if (position >= used_) continue;
        slot_at(position).set_bits(entry.value);
        if (!is_packed()) {
            buckets_[position].index = entry.index;
            buckets_[position].name = entry.name;
        }
        if (entry.value.is_undef()) continue;
        if (!is_packed()) link(position);
        first_written = std::min(first_written, position);
    }
    if (first_written != used_ && value_at(0).is_undef())
        slot_at(0).replace_int(std::min<int64_t>(value_at(0).as_int(), first_written));
}

const Value* Array::look_up(ArrayKey key) const {
    constexpr uint32_t kLongestSearchedLog = 8;
    if (!is_outdated()) return find(key);
    const Array& newer = *newer_;
    Changes& since = newer.changes();
    const bool is_cheap =
        since.patience != 0 && (newer.is_packed() || since.log.size() <= kLongestSearchedLog);
    if (newer.is_outdated() || !is_cheap) {
        restore();
        return find(key);
    }

    --since.patience;
    if (newer.is_packed()) {
        if (!key.is_int() || static_cast<uint64_t>(key.as_int()) >= since.older_end) return nullptr;
        const UndoLog::Entry* entry = since.log.find(static_cast<uint32_t>(key.as_int()));
        const Value& element = entry != nullptr ? entry->value : newer.values_[key.as_int() + since.shift];
        return element.is_undef() ? nullptr : &element;
    }
    for (const UndoLog::Entry& entry : since.log) {
        if (has_key(entry, key)) return &entry.value;
    }
    const Value* element = newer.find(key);
    return element != nullptr && since.shares(newer.position_of(*element)) ? element : nullptr;
}

const Array& Array::newest() const {
    const Array* version = this;
    while (version->is_outdated()) {
        version = version->newer_;
    }
    return *version;
}

const Array* Array::older() const {
    return has_older() ? changes().older : nullptr;
}

const UndoLog& Array::undo_log() const {
    return newer_->changes().log;
}

} // namespace calf
