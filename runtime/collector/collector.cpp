#include "runtime/collector/collector.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/collector/garbage.h"
#include "runtime/errors/errors.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

// Destructors can make new garbage with destructors for ever. What is left after these is postponed.
constexpr int kDestructorRounds = 2;
constexpr size_t kSmallestThreshold = size_t{4} << 20;
constexpr size_t kSmallestStep = size_t{256} << 10;

struct CollectorState {
    bool is_running = false;
    bool is_stressed = false;
    CollectorStatistics statistics;
};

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

// One destructor can free the other objects, and their ids can be reused, so those that wait are marked.
// An object whose own destructor cut it loose goes into `orphans`, since PHP counts it as collected.
void run_destructors(const std::vector<Object*>& objects, std::vector<ObjectRef>& orphans) {
    std::vector<uint32_t> ids;
    for (Object* object : objects) {
        object->color = kAwaitingDestructor;
        ids.push_back(object->id());
    }
    for (const uint32_t id : ids) {
        Object* object = runtime().objects.at(id);
        if (object == nullptr || std::exchange(object->color, kAlive) == kAlive || object->refcount == 0)
            continue;
        ObjectRef held = *object;
        object->destruct();
        object->mark_destructed();
        if (!object->is_shared()) orphans.push_back(std::move(held));
    }
}

// Runs the destructors of the garbage, and returns what is still garbage afterwards: a destructor may store
// any of it somewhere alive.
Cells find_destructed_garbage(std::vector<ObjectRef>& orphans, std::vector<ObjectRef>& postponed) {
    for (int round = 0;; ++round) {
        Cells garbage = find_garbage(orphans);
        const std::vector<Object*> waiting = objects_to_destruct(garbage);
        if (waiting.empty()) return garbage;
        if (round < kDestructorRounds) {
            run_destructors(waiting, orphans);
            continue;
        }
        for (const Object* object : waiting) {
            postponed.emplace_back(*object);
        }
    }
}

// A scan costs as much as the live heap, so the heap must grow in proportion before the next one, and by
// more when this one freed little. Half of the room under the memory limit stays in reserve.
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

} // namespace

size_t collect_cycles() noexcept {
    auto& state = runtime().state<CollectorState>();
    if (state.is_running) return 0;
    state.is_running = true;

    std::vector<ObjectRef> orphans;
    std::vector<ObjectRef> postponed;
    const Cells garbage = find_destructed_garbage(orphans, postponed);
    const size_t count = count_as_php(garbage);
    dismantle(garbage);
    orphans.clear();

    state.is_running = false;
    ++state.statistics.runs;
    state.statistics.collected += count;
    return count;
}

void collect_cycles_when_due() noexcept {
    const size_t used_before = heap().used();
    if (runtime().settings.get_bool("zend.enable_gc")) collect_cycles();
    const bool is_stressed = runtime().state<CollectorState>().is_stressed;
    runtime().collection_threshold = is_stressed ? next_stressed_threshold() : next_threshold(used_before);
}

void stress_collector() {
    runtime().state<CollectorState>().is_stressed = true;
    runtime().collection_threshold = 0;
}

void poll_collector() {
    if (heap().used() <= runtime().collection_threshold) return;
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
