#include "runtime/collector/collector.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/collector/destructors.h"
#include "runtime/collector/garbage.h"
#include "runtime/errors/errors.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

// Destructors can make new garbage with destructors for ever. What is left after these is postponed.
constexpr int kDestructorRounds = 2;
constexpr size_t kSmallestThreshold = size_t{4} << 20;
constexpr size_t kSmallestStep = size_t{256} << 10;

struct CollectorState {
    bool is_stressed = false;
    CollectorStatistics statistics;
};

bool is_collector_enabled() {
    return runtime().settings.get_bool("zend.enable_gc");
}

bool awaits_destructor(const Object& object) {
    if (object.is_destructed() || !runtime().runs_destructors) return false;
    const Class& cls = object.cls();
    return cls.magic.destruct != nullptr || (cls.native != nullptr && &cls != runtime().closure_class);
}

std::vector<Object*> objects_to_destruct(const Cells& garbage) {
    std::vector<Object*> objects;
    for (HeapCell* cell : garbage) {
        if (cell->type != Type::Object) continue;
        auto* object = static_cast<Object*>(cell);
        if (awaits_destructor(*object)) objects.push_back(object);
    }
    return objects;
}

// Runs the destructors of the garbage, and returns what is still garbage afterwards: a destructor may store
// any of it somewhere alive.
Cells destruct_garbage(Cells garbage, std::vector<ObjectRef>& orphans, std::vector<ObjectRef>& postponed) {
    for (int round = 0;; ++round) {
        const std::vector<Object*> waiting = objects_to_destruct(garbage);
        if (waiting.empty()) return garbage;
        if (round < kDestructorRounds) {
            run_destructors(waiting, orphans);
        } else {
            for (const Object* object : waiting) {
                postponed.emplace_back(*object);
            }
        }
        garbage = find_garbage(orphans).garbage;
    }
}

// As PHP, it waits longer after each collection that frees little. It also waits for as many roots as pay for
// walking the same living cells again.
int64_t next_root_threshold(const Findings& findings) {
    const int64_t last = runtime().root_threshold;
    const auto old_survivors = static_cast<int64_t>(findings.old_survivors);
    const auto new_survivors = static_cast<int64_t>(findings.new_survivors);
    const bool freed_little = findings.garbage.size() < 100 + findings.new_survivors / 16;
    if (!freed_little) return std::max(Core::kFewestRoots, old_survivors / 8);
    return last + std::max({Core::kFewestRoots, 2 * old_survivors, new_survivors / 4});
}

// For few cycles that hold much. A scan can cost as much as the live heap, so the heap must grow in
// proportion before the next one, and by more when this one freed little. Half of the room under the memory
// limit stays in reserve.
size_t next_threshold(size_t used_before) {
    const size_t used = heap().used();
    const bool freed_little = used > used_before - used_before / 8;
    const size_t wanted = std::max(kSmallestThreshold, used * (freed_little ? 4 : 2));
    const size_t room = heap().limit() > used ? heap().limit() - used : 0;
    return std::min(wanted, used + std::max(room / 2, kSmallestStep));
}

// Every chance, until a scan is so dear that the run would be quadratic.
size_t next_stressed_threshold() {
    constexpr size_t kLargestCheapHeap = size_t{256} << 10;
    const size_t used = heap().used();
    return used <= kLargestCheapHeap ? 0 : used + used / 64;
}

size_t collect(size_t (*count_of)(const Cells& garbage)) noexcept {
    using Clock = std::chrono::steady_clock;
    CollectorStatistics& statistics = runtime().state<CollectorState>().statistics;
    if (statistics.is_running) return 0;
    statistics.is_running = true;
    const Clock::time_point started = Clock::now();
    const SuspensionBan ban;

    std::vector<ObjectRef> orphans;
    std::vector<ObjectRef> postponed;
    const bool has_many_roots = runtime().root_count > runtime().root_threshold;
    Findings findings = find_garbage({});
    const size_t survivors = findings.new_survivors + findings.old_survivors;
    const bool had_roots = survivors != 0 || !findings.garbage.empty();
    if (has_many_roots) runtime().root_threshold = next_root_threshold(findings);
    const Clock::time_point scanned = Clock::now();
    const Cells garbage = destruct_garbage(std::move(findings.garbage), orphans, postponed);
    const Clock::time_point destructed = Clock::now();
    const size_t count = count_of(garbage);
    dismantle(garbage);
    orphans.clear();

    heap().end_overdraft();
    const Clock::time_point ended = Clock::now();
    statistics.is_running = false;
    statistics.runs += had_roots ? 1 : 0;
    statistics.collected += count;
    statistics.survivors += survivors;
    statistics.collecting_time += ended - started;
    statistics.destructor_time += destructed - scanned;
    statistics.freeing_time += ended - destructed;
    return count;
}

} // namespace

size_t collect_cycles() noexcept {
    return collect(count_as_php);
}

void collect_cycles_when_due() noexcept {
    const size_t used_before = heap().used();
    if (is_collector_enabled()) {
        collect([](const Cells& garbage) { return garbage.size(); });
        // Destructors may have left so many new roots that the next one would be due at once.
        Runtime& engine = runtime();
        if (engine.root_count > engine.root_threshold / 2) engine.root_threshold += engine.root_count;
    } else {
        runtime().root_count = 0;
    }
    const bool is_stressed = runtime().state<CollectorState>().is_stressed;
    runtime().collection_threshold = is_stressed ? next_stressed_threshold() : next_threshold(used_before);
}

size_t collectable_bytes() noexcept {
    if (collector_statistics().is_running || !is_collector_enabled()) return 0;
    runtime().collection_threshold = 0;
    return measure_garbage();
}

void stress_collector() {
    runtime().state<CollectorState>().is_stressed = true;
    runtime().collection_threshold = 0;
}

void poll_collector() {
    if (!runtime().is_collection_due()) return;
    collect_cycles_when_due();
    check_pending();
}

const CollectorStatistics& collector_statistics() {
    return runtime().state<CollectorState>().statistics;
}

void break_all_cycles() noexcept {
    dismantle(objects_and_references());
}

} // namespace calf
