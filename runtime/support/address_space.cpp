#include "runtime/support/address_space.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <new>

namespace calf {
namespace {

constexpr size_t kLargestRegion = size_t{2} << 30;

rlim_t cap_on(int resource) {
    rlimit limit{};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

// The kernel writes there, so a stack that cannot grow so far gives EFAULT and no signal.
bool extend_stack_to(uintptr_t address) {
    return syscall(SYS_getcpu, address, nullptr, nullptr) == 0;
}

void* map_pages(uintptr_t address, size_t size, int placement) {
    return mmap(reinterpret_cast<void*>(address), size, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
}

// A cap counts mapped bytes, not addresses. The kernel fills the address space from near its ends, so the
// middle stays free, and each region takes the first unused plot there.
void* map_with_room_to_grow(size_t size) {
    const uintptr_t middle = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) / 2;
    for (uintptr_t plot = middle / kLargestRegion; plot > 0; --plot) {
        void* memory = map_pages(plot * kLargestRegion, size, MAP_FIXED_NOREPLACE);
        if (memory != MAP_FAILED || errno != EEXIST) return memory;
    }
    return MAP_FAILED;
}

} // namespace

size_t claim_native_stack(size_t wanted) {
    constexpr size_t kAlreadyMapped = size_t{64} << 10;
    const rlim_t cap = cap_on(RLIMIT_AS);
    if (cap == RLIM_INFINITY) return wanted;
    const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    size_t size = std::min<size_t>(wanted, cap / 8);
    while (size > kAlreadyMapped && !extend_stack_to(here - size)) {
        size /= 2;
    }
    return size;
}

GrowingRegion::GrowingRegion(size_t first_size) {
    const rlim_t cap = std::min(cap_on(RLIMIT_AS), cap_on(RLIMIT_DATA));
    const bool is_capped = cap != RLIM_INFINITY;
    largest_size_ = std::clamp<size_t>(cap / 4, first_size, kLargestRegion); // The heap needs the most.
    mapped_size_ = is_capped ? first_size : largest_size_;
    void* memory = is_capped ? map_with_room_to_grow(mapped_size_) : map_pages(0, mapped_size_, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    start_ = static_cast<char*>(memory);
}

GrowingRegion::~GrowingRegion() {
    munmap(start_, mapped_size_);
}

bool GrowingRegion::grow_to(size_t size) {
    if (size <= mapped_size_) return true;
    if (mremap(start_, mapped_size_, size, 0) == MAP_FAILED) return false;
    mapped_size_ = size;
    return true;
}

} // namespace calf
