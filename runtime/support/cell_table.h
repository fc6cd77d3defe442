#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace calf {

// Numbers the live cells of one kind from 1, reusing the most recently freed number first. It does not own
// them. The cycle collector starts from the marked ones, and a new one is marked.
template <typename Cell>
class CellTable {
public:
    uint32_t add(Cell* cell) {
        const uint32_t id = first_free_;
        if (id == 0) return add_at_end(cell);
        mark(id);
        first_free_ = static_cast<uint32_t>(entries_[id] >> 1);
        entries_[id] = reinterpret_cast<uintptr_t>(cell);
        return id;
    }

    void remove(uint32_t id) noexcept {
        entries_[id] = uintptr_t{first_free_} << 1 | kFree;
        first_free_ = id;
    }

    void mark(uint32_t id) noexcept { marks_[id / kMarksPerWord] |= uint64_t{1} << id % kMarksPerWord; }
    // Calls `action` with each marked cell, by id, and clears the marks.
    template <typename Action>
    void take_marked(Action action) {
        for (size_t word = 0; word < marks_.size(); ++word) {
            for (uint64_t& bits = marks_[word]; bits != 0; bits &= bits - 1) {
                if (Cell* cell = at(word * kMarksPerWord + std::countr_zero(bits))) action(*cell);
            }
        }
    }

    // Null if the id is not in use.
    Cell* at(uint32_t id) const {
        return entries_[id] & kFree ? nullptr : reinterpret_cast<Cell*>(entries_[id]);
    }
    uint32_t end_id() const { return static_cast<uint32_t>(entries_.size()); }

private:
    static constexpr uintptr_t kFree = 1; // Set on an entry that links the free list.
    static constexpr uint32_t kMarksPerWord = 64;

    [[gnu::noinline]] uint32_t add_at_end(Cell* cell) {
        const uint32_t id = end_id();
        if (id % kMarksPerWord == 0) marks_.push_back(0);
        entries_.push_back(reinterpret_cast<uintptr_t>(cell));
        mark(id);
        return id;
    }

    std::vector<uintptr_t> entries_{kFree};
    std::vector<uint64_t> marks_{0};
    uint32_t first_free_ = 0;
};

} // namespace calf
