#pragma once

#include "runtime/model/class.h"
#include "vm/machine.h"

// An instruction caches one class. Behind that stands one table for the whole engine, so that a site that
// sees several classes still finds each without a lookup by name.
namespace calf {

[[gnu::always_inline]] inline Machine::RememberedSite& table_entry(Core& engine, const Instruction& site,
                                                                   const Class& cls, uint32_t name_hash = 0) {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const uint64_t key =
        reinterpret_cast<uintptr_t>(&site) + (reinterpret_cast<uintptr_t>(&cls) << 12) + name_hash;
    return machine(engine).remembered_sites[key * kGoldenRatio >> (64 - Machine::kRememberedSiteBits)];
}

// Sets the instruction's cache, and remembers it in the table.
void remember(const Instruction& site, SiteCache found);
// Refills the instruction's cache for `cls` from the table, if that has it.
bool recall(const Instruction& site, const Class& cls);

// For a site whose member's name is computed. It finds every member in the table.
void remember(const Instruction& site, const String& name, SiteCache found);
bool recall_method(const Instruction& site, const Class& cls, const String& name);
bool recall_property(const Instruction& site, const Class& cls, const String& name);

[[gnu::always_inline]] inline bool is_cached(const Instruction& site, const Class& cls) {
    return site.cache.cls == &cls || recall(site, cls);
}

// Null on a miss. It leaves the instruction alone, since a call's classes often take turns.
[[gnu::always_inline]] inline const Function* cached_method(Core& engine, const Instruction& site,
                                                            const Class& cls) {
    if (site.cache.cls == &cls) [[likely]] {
        return site.cache.function;
    }
    const Machine::RememberedSite& entry = table_entry(engine, site, cls);
    return entry.site == &site && entry.cache.cls == &cls ? entry.cache.function : nullptr;
}

inline SiteCache site(const Class& cls, const void* found) {
    SiteCache cache{.cls = &cls};
    cache.found = found;
    return cache;
}

// For a declared property that `scope` can reach.
SiteCache property_site(const Class& cls, const Property& property, const Class* scope);

} // namespace calf
