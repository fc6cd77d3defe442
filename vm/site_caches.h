#pragma once

#include "runtime/model/class.h"
#include "vm/instruction.h"

// An instruction caches one class. Behind that stands one table for the whole engine, so that a site that
// sees several classes still finds each without a lookup by name.
namespace calf {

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

inline SiteCache site(const Class& cls, const void* found) {
    SiteCache cache{.cls = &cls};
    cache.found = found;
    return cache;
}

// For a declared property that `scope` can reach.
SiteCache property_site(const Class& cls, const Property& property, const Class* scope);

// Whether `value` is an object of the first class that `type` names, and that class was resolved before.
[[gnu::always_inline]] inline bool is_known_instance(const Value& value, const TypeDeclaration& type) {
    if (!value.is_object() || type.classes.empty() || type.classes[0].size() != 1) return false;
    const Class* wanted = type.classes[0][0].resolved;
    return wanted != nullptr && value.as_object().cls().is_subtype_of(*wanted);
}

} // namespace calf
