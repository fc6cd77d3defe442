#include "embed/api/thread_stack.h"

#include <pthread.h>

#include <algorithm>
#include <cstddef>

namespace calf::api {
namespace {

// For what runs between two checks of the stack: one built-in, the host's callbacks, the error's report.
constexpr size_t kSmallestReserve = size_t{64} << 10;
// A main thread's stack may have no limit at all.
constexpr size_t kMostUsed = size_t{64} << 20;
// A coroutine's stack cannot be measured.
constexpr size_t kAssumedRoom = size_t{128} << 10;

struct Stack {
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
    return {static_cast<const char*>(lowest), size};
}

} // namespace

const char* find_native_stack_limit() {
    // Kept, since for the main thread glibc reads /proc.
    thread_local const Stack stack = measure_stack();
    const auto* here = static_cast<const char*>(__builtin_frame_address(0));
    const bool is_thread_stack = here >= stack.lowest && here < stack.lowest + stack.size;
    const size_t room = is_thread_stack ? std::min<size_t>(here - stack.lowest, kMostUsed) : kAssumedRoom;
    return here - room + std::max(kSmallestReserve, room / 8);
}

} // namespace calf::api
