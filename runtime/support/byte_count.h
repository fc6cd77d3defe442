#pragma once

#include <cstddef>
#include <vector>

namespace calf {

// The blocks that these vectors have allocated.
template <typename... Items>
size_t byte_count_of(const std::vector<Items>&... vectors) {
    return ((vectors.capacity() * sizeof(Items)) + ...);
}

} // namespace calf
