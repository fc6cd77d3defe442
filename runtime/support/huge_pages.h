#pragma once

#include <sys/mman.h>
#include <cstddef>
#include <cstdint>

namespace calf {

inline constexpr uintptr_t kHugePage = uintptr_t{2} << 20;

// For the whole huge pages in a range, which must be at least two of them long.
inline void prefer_huge_pages(uintptr_t start, size_t size) {
    const uintptr_t first = (start + kHugePage - 1) & ~(kHugePage - 1);
    madvise(reinterpret_cast<void*>(first), ((start + size) & ~(kHugePage - 1)) - first, MADV_HUGEPAGE);
}

} // namespace calf
