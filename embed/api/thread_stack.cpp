#include "embed/api/thread_stack.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>

#include "runtime/support/address_space.h"

namespace calf::api {
namespace {

// For what runs between two checks of the stack: one built-in, the host's callbacks, the error's report.
constexpr size_t kSmallestReserve = size_t{64} << 10;
// A main thread's stack may have no limit at all.
constexpr size_t kMostUsed = size_t{64} << 20;
// A coroutine's stack cannot be measured.
constexpr size_t kAssumedRoom = size_t{128} << 10;
// For the frame of claim_native_stack() itself.
constexpr size_t kClaimMargin = size_t{4} << 10;

struct Stack {
    bool contains(const char* address) const { return address >= lowest && address < lowest + size; }

    const char* lowest = nullptr;
    size_t size = 0;
};

Stack measure_stack() {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
    void* lowest = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);

    const Stack whole{static_cast<const char*>(lowest), size};
    const auto* here = static_cast<const char*>(__builtin_frame_address(0));
    if (gettid() != getpid() || !whole.contains(here)) return whole; // Other stacks are mapped in full.
    const size_t room = std::min<size_t>(here - whole.lowest, kMostUsed);
    const char* claimed = here - claim_native_stack(room - std::min(room, kClaimMargin));
    return {claimed, size - (claimed - whole.lowest)};
}

} // namespace

const char* find_native_stack_limit() {
    // Kept, since for the main thread glibc reads /proc.
    thread_local const Stack stack = measure_stack();
    const auto* here = static_cast<const char*>(__builtin_frame_address(0));
    const size_t room =
        stack.contains(here) ? std::min<size_t>(here - stack.lowest, kMostUsed) : kAssumedRoom;
    return here - room + std::max(kSmallestReserve, room / 8);
}

} // namespace calf::api
