#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "runtime/values/core.h"

namespace calf {

// Refuses a block that would pass memory_limit, but does not count the block afterwards.
template <typename T>
struct LimitedAllocator {
    using value_type = T;

    LimitedAllocator() = default;
    template <typename Other>
    explicit LimitedAllocator(const LimitedAllocator<Other>& /*other*/) {}

    T* allocate(size_t count) {
        heap().check_room(count * sizeof(T));
        return std::allocator<T>().allocate(count);
    }
    void deallocate(T* block, size_t count) { std::allocator<T>().deallocate(block, count); }

    bool operator==(const LimitedAllocator&) const = default;
};

// Working memory for one call of a built-in, where it can be many times the size of the script's input.
template <typename T>
using LimitedVector = std::vector<T, LimitedAllocator<T>>;

} // namespace calf
