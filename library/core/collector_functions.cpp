#include <algorithm>
#include <bit>
#include <chrono>

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/collector/collector.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

size_t gc_collect_cycles() {
    const size_t count = collect_cycles();
    check_pending();
    return count;
}

bool gc_enabled() {
    return runtime().settings.get_bool("zend.enable_gc");
}

void gc_enable() {
    runtime().settings.set("zend.enable_gc", "1");
}

void gc_disable() {
    runtime().settings.set("zend.enable_gc", "0");
}

using Clock = std::chrono::steady_clock;

struct StartTime {
    Clock::time_point value = Clock::now();
};

double seconds_in(Clock::duration time) {
    return std::chrono::duration<double>(time).count();
}

// PHP's buffer of roots starts at this size and doubles. Here the roots are marks, which cannot run out.
constexpr uint64_t kSmallestRootBuffer = 16384;

ArrayRef gc_status() {
    const CollectorStatistics& statistics = collector_statistics();
    const auto roots = static_cast<uint64_t>(std::max<int64_t>(runtime().root_count, 0));
    ArrayRef status = Array::make_hash();
    status->set("running", statistics.is_running);
    status->set("protected", false);
    status->set("full", false);
    status->set("runs", statistics.runs);
    status->set("collected", statistics.collected);
    status->set("threshold", runtime().root_threshold + 1);
    status->set("buffer_size", std::max(kSmallestRootBuffer, std::bit_ceil(roots)));
    status->set("roots", roots);
    status->set("application_time", seconds_in(Clock::now() - runtime().state<StartTime>().value));
    status->set("collector_time", seconds_in(statistics.collecting_time));
    status->set("destructor_time", seconds_in(statistics.destructor_time));
    status->set("free_time", seconds_in(statistics.freeing_time));
    return status;
}

size_t gc_mem_caches() {
    const size_t cached = heap().cached();
    heap().flush_cache();
    return cached;
}

constexpr Builtin kCollectorFunctions[] = {
    builtin<gc_collect_cycles>("gc_collect_cycles(): int"),
    builtin<gc_enabled>("gc_enabled(): bool"),
    builtin<gc_enable>("gc_enable(): void"),
    builtin<gc_disable>("gc_disable(): void"),
    builtin<gc_mem_caches>("gc_mem_caches(): int"),
    builtin<gc_status>("gc_status(): array"),
};

} // namespace

void add_collector_functions(Library& library) {
    runtime().state<StartTime>();
    library.add("core", kCollectorFunctions);
}

} // namespace calf
