#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "runtime/values/value.h"

namespace calf {

// What an old version of an array had at the positions that have changed since: a hash table by position.
// It owns a count on each value and name until clear() or forget(), and can be moved as bytes.
class UndoLog {
public:
    struct Entry {
        uint32_t position() const { return value.aux; }

        Value value;   // Undef for a hole.
        int64_t index; // These two are a bucket's, and unused for a list.
        String* name;
    };

    // Goes over the entries in no particular order.
    class Iterator {
    public:
        Iterator(Entry* first, Entry* end) : at_(first), end_(end) { skip_unused(); }
        Entry& operator*() const { return *at_; }
        void operator++() {
            ++at_;
            skip_unused();
        }
        bool operator==(std::default_sentinel_t /*end*/) const { return at_ == end_; }

    private:
        void skip_unused() {
            while (at_ != end_ && at_->position() == kUnused) {
                ++at_;
            }
        }

        Entry* at_;
        Entry* end_;
    };

    UndoLog() {} // Leaves the entry unwritten.

    uint32_t size() const { return size_; }
    Iterator begin() const { return {places().data(), places().data() + places().size()}; }
    std::default_sentinel_t end() const { return {}; }
    Entry* find(uint32_t position) const {
        Entry* entry = size_ != 0 ? &place_for(position) : nullptr;
        return entry != nullptr && entry->position() == position ? entry : nullptr;
    }

    // For a position that is not here yet.
    void add(uint32_t position, const Value& value, int64_t index, String* name);

    // Releases the entries. None may hold the last count on something with a destructor.
    void clear() noexcept {
        if (size_ != 0) release_entries();
    }
    // For when their counts have passed to someone else.
    void forget() noexcept;

private:
    static constexpr uint32_t kUnused = UINT32_MAX;

    Entry& only_entry() const { return *reinterpret_cast<Entry*>(only_entry_); }
    std::span<Entry> places() const {
        return table_ != nullptr ? std::span(table_, capacity_) : std::span(&only_entry(), size_);
    }
    Entry& place_for(uint32_t position) const;
    void grow();
    void release_entries() noexcept;

    alignas(Entry) mutable std::byte only_entry_[sizeof(Entry)]; // Most logs have no more, and so no table.
    Entry* table_ = nullptr;
    uint32_t capacity_ = 0;
    uint32_t size_ = 0;
};

} // namespace calf
