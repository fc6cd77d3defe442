#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "runtime/values/heap.h"

namespace calf {

class Array;
class Object;
class String;
struct Frame;

// Why PHP frames are being left.
enum class Unwinding : uint8_t { None, Exception, Exit, Fatal };

// The part of an engine's state that inline code needs. Runtime derives from it and holds the rest.
struct Core {
    Heap heap;
    Frame* frame = nullptr; // The running frame. The VM sets it only before work that can look at it.
    const char* stack_limit = nullptr; // How far the VM's stack may reach before it has to grow.
    Unwinding unwinding = Unwinding::None;
    std::atomic<uint32_t> interrupts = 0; // The requests that wait: see execution/interrupts.h.
    Object* exception = nullptr;          // Owned. Set exactly when `unwinding` is Exception.
    Array* empty_array = nullptr;
    String* empty_string = nullptr;
    std::array<String*, 256> characters{};
};

// The engine that this thread is running: the only global in calf.
inline constinit thread_local Core* current_core = nullptr;

[[gnu::always_inline]] inline Core& core() {
    return *current_core;
}
[[gnu::always_inline]] inline Heap& heap() {
    return current_core->heap;
}

} // namespace calf
