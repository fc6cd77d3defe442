#pragma once

#include <chrono>
#include <cstddef>

namespace calf {

// Frees the garbage cycles, and returns what gc_collect_cycles() does. Destructors may run, and what they
// throw is left pending.
size_t collect_cycles() noexcept;

// Called when Core::is_collection_due(), at a point where PHP code may run.
// Collects unless gc_disable() was called, and sets the next threshold in proportion to what survives.
void collect_cycles_when_due() noexcept;
// The same with the test of the threshold, and it throws what a destructor does. For the operations that
// can make cycles.
void poll_collector();
// From now on a collection is due at every chance, to find what is freed while it is in use.
void stress_collector();

struct CollectorStatistics {
    size_t runs = 0;
    size_t collected = 0;
    size_t survivors = 0; // The living cells that were walked.
    bool is_running = false;
    // The first includes the other two.
    std::chrono::steady_clock::duration collecting_time{};
    std::chrono::steady_clock::duration destructor_time{};
    std::chrono::steady_clock::duration freeing_time{};
};
const CollectorStatistics& collector_statistics();

// Empties every object and reference without running destructors, so that all cycles fall apart.
void break_all_cycles() noexcept;

} // namespace calf
