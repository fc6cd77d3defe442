#include "runtime/loading/unit_reuse.h"

#include <algorithm>
#include <array>

#include "runtime/diagnostics/error_state.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct SeenUnits {
    struct Entry {
        uint32_t hash = 0;
        // Set when the hash is seen again.
        StringRef source;
        UnitRef unit;
        uint64_t namespaced_declarations = 0;
    };

    void clear(Entry& entry) {
        if (entry.source) source_bytes -= entry.source->size();
        entry = {};
    }

    std::array<Entry, 509> entries;
    size_t source_bytes = 0;
};

// Code takes about ten times the room of its source.
size_t most_source_bytes() {
    return std::min(heap().limit(), size_t{256} << 20) / 256;
}

// Declarations and static variables are new each time.
bool can_run_again(const Unit& unit) {
    return unit.classes.empty() && unit.top_level_functions.empty() && unit.script->statics.empty();
}

// In a namespace, an unqualified name keeps the meaning that it first had.
bool is_current(const SeenUnits::Entry& entry) {
    return !entry.unit->has_namespace || entry.namespaced_declarations == runtime().namespaced_declarations;
}

} // namespace

UnitRef load_or_reuse(std::string_view source, const String& file, Loader::Start start) {
    SeenUnits& seen = runtime().state<SeenUnits>();
    const uint32_t hash = String::hash_of(source) ^ file.hash();
    SeenUnits::Entry& entry = seen.entries[hash % seen.entries.size()];
    if (entry.unit && entry.source->view() == source && entry.unit->file->equals(file) && is_current(entry))
        return entry.unit;

    const uint64_t& reports = runtime().state<ErrorState>().reports;
    const uint64_t reports_before = reports;
    UnitRef unit = runtime().loader->load(source, file, start);
    const bool was_seen = entry.hash == hash;
    seen.clear(entry);
    entry.hash = hash;
    if (was_seen && reports == reports_before && can_run_again(*unit) &&
        seen.source_bytes + source.size() <= most_source_bytes()) {
        entry = {hash, String::make(source), unit, runtime().namespaced_declarations};
        seen.source_bytes += source.size();
    }
    return unit;
}

} // namespace calf
