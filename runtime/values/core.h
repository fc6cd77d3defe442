#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "runtime/support/cell_table.h"
#include "runtime/support/state_table.h"
#include "runtime/values/heap.h"

namespace calf {

class Array;
class CopyObserver;
class Object;
class Reference;
class String;
class WaitingReader;
struct Frame;
struct HeapCell;
struct Instruction;

// Why PHP frames are being left, in rising order of force.
enum class Unwinding : uint8_t { None, Exception, Exit, Stop, Fatal };

// From what size on a write to a shared value leaves the copy for later. A smaller one is as quickly copied.
struct Deferral {
    static Deferral never() { return {.is_on = false, .smallest_array = UINT32_MAX}; }
    static Deferral always() {
        return {.smallest_array = 1, .smallest_reread_array = 1, .shortest_string = 1};
    }

    bool is_on = true;
    uint32_t smallest_array = 32;
    uint32_t smallest_reread_array = 256; // Soon after its old value was read again.
    uint32_t shortest_string = 256;
};

// What belongs to the C++ and PHP calls that are in progress. Each fiber has its own.
struct StackState {
    // See readers.h.
    static constexpr uint16_t kNoReader = UINT16_MAX;
    void start_reader() { reader = kNoReader; }

    // A profiler's signal may walk the frames at any moment, so the compiler must not move this store.
    [[gnu::always_inline]] void set_frame(Frame* running) {
        std::atomic_signal_fence(std::memory_order_seq_cst);
        frame = running;
        std::atomic_signal_fence(std::memory_order_seq_cst);
    }

    Frame* frame = nullptr; // The running frame. Its pc is set only before work that can look at it.
    const char* stack_limit = nullptr; // How far the VM's stack may reach before it has to grow.
    const char* native_stack_limit = nullptr;
    Object* fiber = nullptr; // Not owned.
    uint16_t reader = kNoReader;
    uint32_t running_destructors = 0;
    uint32_t suspension_bans = 0;            // See SuspensionBan.
    const char* warning_exception = nullptr; // See WarningsThrown.
    std::array<void*, 2> offered_contexts{}; // To a nested serialize() and unserialize().

    // Bounds the recursion of freeing: past a depth, cells wait here for the outermost call.
    uint32_t freeing_depth = 0;
    std::vector<const HeapCell*> waiting_to_be_freed;
};

// The part of an engine's state that values and inline code need. Runtime derives from it and holds the rest.
struct Core : StackState {
    // The engine's one State, default-constructed when first asked for. Each area keeps what it needs in a
    // struct of its own: the regex cache, the error handlers, the class table.
    template <typename State>
    State& state() {
        return states.get<State>();
    }

    Heap heap;
    Unwinding unwinding = Unwinding::None;
    std::atomic<uint32_t> interrupts = 0; // The requests that wait: see limits/interrupts.h.
    Object* exception = nullptr;          // Owned. Set exactly when `unwinding` is Exception.
    Deferral deferral;
    uint16_t last_reader = 0;
    WaitingReader* waiting_readers = nullptr;
    Array* empty_array = nullptr;
    String* empty_string = nullptr;
    std::array<String*, 256> characters{};

    CellTable<Object> objects;
    CellTable<Reference> references;
    // Once an extension is loaded, each reference has room behind it for the face that it shows to C.
    size_t reference_bytes = 0;
    void (*release_face)(Reference& box) noexcept = nullptr;

    // A collection is due when there are many cells to start from, or the heap has grown much.
    bool is_collection_due() const {
        return root_count > root_threshold || heap.used() > collection_threshold;
    }
    static constexpr int64_t kFewestRoots = 10'000;
    int64_t root_count = 0;
    int64_t root_threshold = kFewestRoots;
    size_t collection_threshold = size_t{4} << 20;
    std::unordered_set<const HeapCell*> touched_cells; // Those that are in neither table.

    bool runs_destructors = true; // Not after a fatal error.
    bool runs_final_destructors = false;
    bool is_embedded = false; // The process, with its signals and standard descriptors, is then the host's.
    int exit_status = 0;

    // How many arrays and strings were copied because they were shared. Tests assert on these.
    uint64_t array_copies = 0;
    uint64_t string_copies = 0;
    CopyObserver* copy_observer = nullptr;
    // Set only by a dispatch loop that has no fixed register for it: see interrupted_instruction().
    const Instruction* volatile dispatched = nullptr;

    StateTable states;
};

// The engine that this thread is running: the only global in calf.
inline constinit thread_local Core* current_core = nullptr;

[[gnu::always_inline]] inline Core& core() {
    return *current_core;
}
[[gnu::always_inline]] inline Heap& heap() {
    return current_core->heap;
}

// While this lives, the running fiber cannot suspend: for code that others could not enter meanwhile.
class SuspensionBan {
public:
    SuspensionBan() : engine_(core()) { ++engine_.suspension_bans; }
    SuspensionBan(const SuspensionBan&) = delete;
    ~SuspensionBan() { --engine_.suspension_bans; }

private:
    Core& engine_;
};

// For work that must not fail, such as freeing. The next allocation reports a limit that it has passed.
class LiftedMemoryLimit {
public:
    LiftedMemoryLimit() : limit_(heap().limit()) { heap().set_limit(Heap::kUnlimited); }
    LiftedMemoryLimit(const LiftedMemoryLimit&) = delete;
    ~LiftedMemoryLimit() { heap().set_limit(limit_); }

private:
    size_t limit_;
};

} // namespace calf
