#include "library/core/core_tables.h"

#include <algorithm>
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

ArrayRef gc_status() {
    ArrayRef status = Array::make_hash();
    status->set("runs", collector_statistics().runs);
    status->set("collected", collector_statistics().collected);
    status->set("threshold", runtime().root_threshold + 1);
    status->set("roots", std::max<int64_t>(runtime().root_count, 0));
    return status;
}

constexpr Builtin kCollectorFunctions[] = {
    builtin<gc_collect_cycles>("gc_collect_cycles(): int"),
    builtin<gc_enabled>("gc_enabled(): bool"),
    builtin<gc_enable>("gc_enable(): void"),
    builtin<gc_disable>("gc_disable(): void"),
    builtin<gc_status>("gc_status(): array"),
};

} // namespace

void add_collector_functions(Library& library) {
    library.add("core", kCollectorFunctions);
}

} // namespace calf
