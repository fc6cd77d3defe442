#include "runtime/operations/property_table.h"

#include "runtime/model/class.h"
#include "runtime/traces/traces.h"

namespace calf {

size_t count_properties(const Object& object) {
    const size_t dynamic_count = object.dynamic_properties ? object.dynamic_properties->size() : 0;
    return object.cls().slot_properties.size() + dynamic_count;
}

ArrayRef mangled_properties(const Object& object_or_proxy) {
    const Object& object = object_or_proxy.behind_proxies();
    expand_trace(object);
    const std::vector<const Property*>& declared = object.cls().slot_properties;
    if (declared.empty()) return object.dynamic_properties ? object.dynamic_properties : Array::empty();
    ArrayRef all = Array::make_hash(count_properties(object));
    for (const Property* property : declared) {
        const Value& value = object.slots()[property->slot];
        if (!value.is_undef()) all->set(ArrayKey::verbatim(*property->mangled_name), value.deref_if_sole());
    }
    if (!object.dynamic_properties) return all;
    for (const auto [key, value] : *object.dynamic_properties) {
        all->set(key, value.deref_if_sole());
    }
    return all;
}

} // namespace calf
