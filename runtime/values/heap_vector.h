#pragma once

#include <vector>

#include "runtime/values/core.h"

namespace calf {

// Counts a container's memory towards memory_limit.
template <typename T>
struct HeapAllocator {
    using value_type = T;

    HeapAllocator() = default;
    template <typename Other>
    HeapAllocator(const HeapAllocator<Other>& /*other*/) {}

    T* allocate(size_t count) { return static_cast<T*>(heap().allocate(count * sizeof(T))); }
    void deallocate(T* memory, size_t count) { heap().free(memory, count * sizeof(T)); }
    bool operator==(const HeapAllocator&) const = default;
};

template <typename T>
using HeapVector = std::vector<T, HeapAllocator<T>>;

} // namespace calf
