#pragma once

#include <cstddef>

// The stacks' share of the address space, which `ulimit -v` and `ulimit -d` can make scarce.
namespace calf {

// How many of the `wanted` bytes of stack below the caller are sure to be there. A main thread's stack is
// mapped as it grows, and a process dies if the heap has taken the room by then. So under a cap, this maps a
// share of it now.
size_t claim_native_stack(size_t wanted);

// Zeroed memory that grows without moving. Under a cap it takes only what it has grown to.
class GrowingRegion {
public:
    // Throws std::bad_alloc.
    explicit GrowingRegion(size_t first_size);
    GrowingRegion(const GrowingRegion&) = delete;
    ~GrowingRegion();

    char* start() const { return start_; }
    size_t largest_size() const { return largest_size_; }
    // False if the system refuses.
    bool grow_to(size_t size);

private:
    size_t largest_size_;
    size_t mapped_size_;
    char* start_;
};

} // namespace calf
