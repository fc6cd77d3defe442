#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace calf {

// Finds the items of a list by their hashes. The list is the caller's; this holds only positions in it, in
// one open-addressed block, so adding an item seldom allocates.
class HashIndex {
public:
    // The position with that hash for which `matches` holds.
    template <typename Matches>
    std::optional<uint32_t> find(uint32_t hash, Matches matches) const {
        if (count_ == 0) return std::nullopt;
        const size_t mask = slots_.size() - 1;
        for (size_t at = hash & mask; slots_[at].position != kEmpty; at = (at + 1) & mask) {
            if (slots_[at].hash == hash && matches(slots_[at].position)) return slots_[at].position;
        }
        return std::nullopt;
    }

    void add(uint32_t hash, size_t position);
    void reserve(size_t count);

private:
    static constexpr uint32_t kEmpty = UINT32_MAX;

    struct Slot {
        uint32_t hash = 0;
        uint32_t position = kEmpty;
    };

    void place(Slot slot);

    std::vector<Slot> slots_; // A power of two of them, at most half full.
    size_t count_ = 0;
};

} // namespace calf
