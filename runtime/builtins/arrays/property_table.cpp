#include "runtime/builtins/arrays/property_table.h"

#include "runtime/environment/errors.h"

namespace calf::arrays {
namespace {

// The pointer is kept as that of the dynamic properties. With slots in front it is not one of their
// positions, so it is stored past all of them.
constexpr uint32_t kPointerBias = Array::kMaxSize;

} // namespace

uint32_t PropertyTable::end_position() const {
    return slot_count() + (object_.dynamic_properties ? object_.dynamic_properties->end_position() : 0);
}

uint32_t PropertyTable::skip_holes(uint32_t position) const {
    while (position < end_position() && value_at(position).is_undef()) {
        ++position;
    }
    return position;
}

uint32_t PropertyTable::previous_position(uint32_t position) const {
    while (position-- > 0) {
        if (!value_at(position).is_undef()) return position;
    }
    return end_position();
}

ArrayKey PropertyTable::key_at(uint32_t position) const {
    if (position >= slot_count()) return object_.dynamic_properties->key_at(position - slot_count());
    return ArrayKey::verbatim(*object_.cls().slot_properties[position]->mangled_name);
}

const Value& PropertyTable::value_at(uint32_t position) const {
    if (position < slot_count()) return object_.slots()[position];
    return object_.dynamic_properties->value_at(position - slot_count());
}

Value& PropertyTable::lvalue_at(uint32_t position) const {
    if (position < slot_count()) return object_.slots()[position];
    return dynamic_properties_for_write().lvalue_at(position - slot_count());
}

Reference& PropertyTable::reference_at(uint32_t position) const {
    Value& value = lvalue_at(position);
    if (value.is_reference() || position >= slot_count()) return value.make_reference();
    const Property& property = *object_.cls().slot_properties[position];
    if (property.modifiers.is_readonly) {
        throw_error("Cannot acquire reference to readonly property {}::${}", property.owner->display_name(),
                    *property.name);
    }
    Reference& reference = value.make_reference();
    if (property.is_typed()) reference.add_type_source(property);
    return reference;
}

uint32_t PropertyTable::pointer() const {
    const uint32_t stored = object_.dynamic_properties ? object_.dynamic_properties->pointer() : 0;
    if (slot_count() == 0) return stored;
    return skip_holes(stored >= kPointerBias ? stored - kPointerBias : 0);
}

void PropertyTable::set_pointer(uint32_t position) const {
    dynamic_properties_for_write().set_pointer(slot_count() == 0 ? position : position + kPointerBias);
}

Array& PropertyTable::dynamic_properties_for_write() const {
    if (!object_.dynamic_properties) object_.dynamic_properties = Array::make_hash();
    return Array::separate(object_.dynamic_properties);
}

} // namespace calf::arrays
