#include "runtime/support/small_vector.h"

#include <cstring>
#include <new>

namespace calf {

void SmallVectorStorage::grow(size_t least_capacity, size_t item_size, bool is_inline) {
    if (least_capacity > UINT32_MAX) throw std::bad_alloc();
    const size_t capacity = std::clamp<size_t>(size_t{2} * capacity_, least_capacity, UINT32_MAX);
    void* larger = ::operator new(capacity* item_size);
    std::memcpy(larger, items_, size_ * item_size);
    if (!is_inline) ::operator delete(items_);
    items_ = larger;
    capacity_ = static_cast<uint32_t>(capacity);
}

} // namespace calf
