#include "vm/site_caches.h"

namespace calf {
namespace {

void store(const Instruction& site, uint32_t name_hash, SiteCache found) {
    table_entry(core(), site, *found.cls, name_hash) = {&site, found};
    machine().has_remembered_sites = true;
}

bool refill(const Instruction& site, const Class& cls, uint32_t name_hash) {
    const Machine::RememberedSite& entry = table_entry(core(), site, cls, name_hash);
    if (entry.site != &site || entry.cache.cls != &cls) return false;
    site.cache = entry.cache;
    return true;
}

} // namespace

void remember(const Instruction& site, SiteCache found) {
    // Most sites only ever see one class, and need not touch the table.
    if (site.cache.cls != nullptr && site.cache.cls != found.cls) {
        site.is_polymorphic = true;
        store(site, 0, site.cache);
        store(site, 0, found);
    }
    site.cache = found;
}

bool recall(const Instruction& site, const Class& cls) {
    return refill(site, cls, 0);
}

void remember(const Instruction& site, const String& name, SiteCache found) {
    site.is_polymorphic = true;
    store(site, name.hash(), found);
}

bool recall_method(const Instruction& site, const Class& cls, const String& name) {
    return refill(site, cls, name.hash()) && site.cache.function->name->equals(name);
}

bool recall_property(const Instruction& site, const Class& cls, const String& name) {
    if (!refill(site, cls, name.hash())) return false;
    const size_t slot = (site.cache.slot.offset - sizeof(Object)) / sizeof(Value);
    return cls.slot_properties[slot]->name->equals(name);
}

SiteCache property_site(const Class& cls, const Property& property, const Class* scope) {
    TypeMask accepted =
        property.is_settable_from(scope) ? property.type.plain_mask() | may_be::kUndef : SiteCache::kReadonly;
    if (property.is_guarded()) accepted &= SiteCache::kReadonly;
    if (property.modifiers.is_readonly) accepted |= SiteCache::kReadonly;
    if (property.is_typed()) accepted |= SiteCache::kTyped;
    SiteCache cache{.cls = &cls};
    cache.slot = {static_cast<uint32_t>(sizeof(Object) + property.slot * sizeof(Value)), accepted};
    return cache;
}

} // namespace calf
