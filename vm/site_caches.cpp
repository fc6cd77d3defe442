#include "vm/site_caches.h"

#include "vm/machine.h"

namespace calf {
namespace {

Machine::RememberedSite& entry_for(const Instruction& site, const Class& cls) {
    auto& table = machine().remembered_sites;
    const uintptr_t mixed =
        reinterpret_cast<uintptr_t>(&site) ^ reinterpret_cast<uintptr_t>(&cls) * 0x9e3779b1 >> 12;
    return table[(mixed >> 4) % table.size()];
}

} // namespace

void remember(const Instruction& site, SiteCache found) {
    site.cache = found;
    entry_for(site, *found.cls) = {&site, found};
}

bool recall(const Instruction& site, const Class& cls) {
    const Machine::RememberedSite& entry = entry_for(site, cls);
    if (entry.site != &site || entry.cache.cls != &cls) return false;
    site.cache = entry.cache;
    return true;
}

SiteCache property_site(const Class& cls, const Property& property, const Class* scope) {
    TypeMask accepted = property.type.plain_mask();
    if (property.modifiers.is_readonly) {
        const bool may_initialize = property.owner == scope;
        accepted = SiteCache::kReadonly | (may_initialize ? accepted | may_be::kUndef : 0);
    } else {
        accepted |= may_be::kUndef;
    }
    SiteCache cache{.cls = &cls};
    cache.slot = {static_cast<uint32_t>(sizeof(Object) + property.slot * sizeof(Value)), accepted};
    return cache;
}

} // namespace calf
