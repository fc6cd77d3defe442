#include "runtime/values/undo_log.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace calf {

UndoLog::Entry& UndoLog::place_for(uint32_t position) const {
    if (table_ == nullptr) return only_entry();
    constexpr uint32_t kGoldenRatio = 0x9e3779b9;
    auto at = static_cast<uint32_t>(uint64_t{position * kGoldenRatio} * capacity_ >> 32);
    while (table_[at].position() != position && table_[at].position() != kUnused) {
        at = (at + 1) & (capacity_ - 1);
    }
    return table_[at];
}

void UndoLog::add(uint32_t position, const Value& value, int64_t index, String* name) {
    if (size_ != 0 && size_ * 2 >= capacity_) grow();
    Entry& entry = place_for(position);
    entry.value.initialize(value);
    entry.value.aux = position;
    entry.index = index;
    entry.name = StringRef::share(name).leak();
    ++size_;
}

void UndoLog::grow() {
    UndoLog grown;
    grown.capacity_ = std::max(4U, capacity_ * 2);
    grown.table_ = static_cast<Entry*>(heap().allocate(grown.capacity_ * sizeof(Entry)));
    grown.size_ = size_;
    for (Entry& entry : std::span(grown.table_, grown.capacity_)) {
        entry.value.aux = kUnused;
    }
    for (const Entry& entry : *this) {
        std::memcpy(static_cast<void*>(&grown.place_for(entry.position())), &entry, sizeof(Entry));
    }
    forget();
    table_ = grown.table_;
    capacity_ = grown.capacity_;
    size_ = grown.size_;
}

void UndoLog::release_entries() noexcept {
    for (Entry& entry : *this) {
        entry.value = nullptr;
        if (entry.name != nullptr) entry.name->release();
    }
    forget();
}

void UndoLog::forget() noexcept {
    if (table_ != nullptr) heap().free(std::exchange(table_, nullptr), capacity_ * sizeof(Entry));
    capacity_ = 0;
    size_ = 0;
}

} // namespace calf
