#include "runtime/support/hash_index.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace calf {

void HashIndex::add(uint32_t hash, size_t position) {
    reserve(++count_);
    place({hash, static_cast<uint32_t>(position)});
}

void HashIndex::reserve(size_t count) {
    constexpr size_t kFewestSlots = 16;
    if (2 * count <= slots_.size()) return;
    const size_t slot_count = std::max(kFewestSlots, std::bit_ceil(2 * count));
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slot_count))) {
        if (slot.position != kEmpty) place(slot);
    }
}

void HashIndex::place(Slot slot) {
    const size_t mask = slots_.size() - 1;
    size_t at = slot.hash & mask;
    while (slots_[at].position != kEmpty) {
        at = (at + 1) & mask;
    }
    slots_[at] = slot;
}

} // namespace calf
