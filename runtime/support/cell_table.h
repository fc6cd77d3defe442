#pragma once

#include <cstdint>
#include <vector>

namespace calf {

// Numbers the live cells of one kind from 1, reusing the most recently freed number first. It does not own
// them. The cycle collector starts from these tables, so that releasing a value needs no bookkeeping.
template <typename Cell>
class CellTable {
public:
    uint32_t add(Cell* cell) {
        const uint32_t id = first_free_;
        if (id == 0) {
            entries_.push_back(reinterpret_cast<uintptr_t>(cell));
            return end_id() - 1;
        }
        first_free_ = static_cast<uint32_t>(entries_[id] >> 1);
        entries_[id] = reinterpret_cast<uintptr_t>(cell);
        return id;
    }

    void remove(uint32_t id) noexcept {
        entries_[id] = uintptr_t{first_free_} << 1 | kFree;
        first_free_ = id;
    }

    // Null if the id is not in use.
    Cell* at(uint32_t id) const {
        return entries_[id] & kFree ? nullptr : reinterpret_cast<Cell*>(entries_[id]);
    }
    uint32_t end_id() const { return static_cast<uint32_t>(entries_.size()); }

private:
    static constexpr uintptr_t kFree = 1; // Set on an entry that links the free list.

    std::vector<uintptr_t> entries_{kFree};
    uint32_t first_free_ = 0;
};

} // namespace calf
