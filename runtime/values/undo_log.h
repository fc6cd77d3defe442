#pragma once

#include <cstdint>
#include <ranges>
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

    uint32_t size() const { return size_; }
    // In no particular order.
    auto entries() const {
        return std::span(entries_, capacity_) |
               std::views::filter([](const Entry& entry) { return entry.position() != kUnused; });
    }
    Entry* find(uint32_t position) const {
        Entry* entry = size_ != 0 ? &place_for(position) : nullptr;
        return entry != nullptr && entry->position() == position ? entry : nullptr;
    }

    // For a position that is not here yet.
    void add(uint32_t position, const Value& value, int64_t index, String* name);

    // Releases the entries. None may hold the last count on something with a destructor.
    void clear() noexcept {
        if (entries_ != nullptr) release_entries();
    }
    // For when their counts have passed to someone else.
    void forget() noexcept;

private:
    static constexpr uint32_t kUnused = UINT32_MAX;

    Entry& place_for(uint32_t position) const;
    void grow();
    void release_entries() noexcept;

    Entry* entries_ = nullptr;
    uint32_t capacity_ = 0;
    uint32_t size_ = 0;
};

} // namespace calf
