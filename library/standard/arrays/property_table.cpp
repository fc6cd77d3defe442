#include "library/standard/arrays/property_table.h"

#include <algorithm>
#include <utility>

#include "runtime/classes/type_checks.h"
#include "runtime/errors/errors.h"
#include "runtime/traces/traces.h"

namespace calf::arrays {
namespace {

// The pointer is kept as that of the dynamic properties. With slots in front it is not one of their
// positions, so it is stored past all of them.
constexpr uint32_t kPointerBias = Array::kMaxSize;

} // namespace

PropertyTable::PropertyTable(Object& object) : object_(object.initialized()) {
    expand_trace(object_);
}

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

const Property* PropertyTable::find_declared(const String& mangled_name) const {
    for (const Property* property : object_.cls().slot_properties) {
        if (property->mangled_name->equals(mangled_name)) return property;
    }
    return nullptr;
}

const Value* PropertyTable::find(const String& mangled_name) const {
    if (const Property* property = find_declared(mangled_name)) {
        const Value& slot = object_.slots()[property->slot];
        return slot.is_undef() ? nullptr : &slot;
    }
    return object_.dynamic_properties ? object_.dynamic_properties->find_name(mangled_name) : nullptr;
}

void PropertyTable::set(const String& mangled_name, Value value) const {
    const Property* property = find_declared(mangled_name);
    if (property == nullptr) {
        dynamic_properties_for_write().set(ArrayKey::verbatim(mangled_name), std::move(value));
        return;
    }
    if (property->is_typed()) {
        value = value.deref();
        check_property_type(*property, value, false);
    }
    const Value old = vacate(*property);
    object_.slots()[property->slot] = std::move(value);
}

void PropertyTable::erase(const String& mangled_name) const {
    if (const Property* property = find_declared(mangled_name)) {
        vacate(*property);
    } else if (object_.dynamic_properties) {
        dynamic_properties_for_write().erase(ArrayKey::verbatim(mangled_name));
    }
}

Value PropertyTable::vacate(const Property& property) const {
    Value& slot = object_.slots()[property.slot];
    if (slot.is_reference() && property.is_typed()) slot.as_reference().remove_type_source(property);
    slot.aux = Object::kUnset;
    return std::exchange(slot, Value::undef());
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

uint32_t PropertyCursor::position_in(const PropertyTable& table) {
    if (!is_past_slots_) return table.skip_holes(slot_);
    const ArrayRef& dynamic = table.object().dynamic_properties;
    return table.slot_count() + (dynamic ? dynamic_.position_in(*dynamic) : 0);
}

void PropertyCursor::seek(const PropertyTable& table, uint32_t position) {
    slot_ = std::min(position, table.slot_count());
    is_past_slots_ = position > table.slot_count() && table.object().dynamic_properties;
    if (is_past_slots_) dynamic_.seek(table.dynamic_properties_for_write(), position - table.slot_count());
}

} // namespace calf::arrays
