#include "runtime/loading/unit_reuse.h"

#include <string>
#include <unordered_map>
#include <utility>

#include "runtime/diagnostics/error_state.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct ReusableUnits {
    std::unordered_multimap<size_t, std::pair<std::string, const Unit*>> by_hash; // With the source.
};

// Declarations and static variables are new each time. In a namespace, an unqualified name keeps the meaning
// that it first had, which a new unit would look up again.
bool can_run_again(const Unit& unit) {
    return unit.classes.empty() && unit.top_level_functions.empty() && unit.script->statics.empty() &&
           !unit.has_namespace;
}

} // namespace

const Unit& load_or_reuse(std::string_view source, const String& file, Loader::Start start) {
    auto& units = runtime().state<ReusableUnits>().by_hash;
    const size_t hash = String::hash_of(source) + (size_t{file.hash()} << 32);
    for (auto [entry, end] = units.equal_range(hash); entry != end; ++entry) {
        const auto& [known_source, unit] = entry->second;
        if (known_source == source && unit->file->equals(file)) return *unit;
    }

    const uint64_t& reports = runtime().state<ErrorState>().reports;
    const uint64_t reports_before = reports;
    const Unit& unit = runtime().loader->load(source, file, start);
    if (reports == reports_before && can_run_again(unit))
        units.emplace(hash, std::pair(std::string(source), &unit));
    return unit;
}

} // namespace calf
