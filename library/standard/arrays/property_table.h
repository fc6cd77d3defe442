#pragma once

#include <cstdint>

#include "runtime/model/class.h"
#include "runtime/values/array_cursor.h"

namespace calf::arrays {

// An object's properties seen as an array under their mangled names, whatever their visibility. The slots
// come first, and then the positions of the dynamic properties.
class PropertyTable {
public:
    // Initializes a lazy object. The table of a proxy is that of its instance.
    explicit PropertyTable(Object& object);

    Object& object() const { return object_; }
    uint32_t slot_count() const { return static_cast<uint32_t>(object_.cls().slot_properties.size()); }
    uint32_t end_position() const;
    // These two are as Array's.
    uint32_t skip_holes(uint32_t position) const;
    uint32_t previous_position(uint32_t position) const;

    ArrayKey key_at(uint32_t position) const;
    const Value& value_at(uint32_t position) const;
    Value& lvalue_at(uint32_t position) const;
    // As `&$object->name`: a typed property goes on checking the reference, and a readonly one refuses.
    Reference& reference_at(uint32_t position) const;

    // The slot's declaration, whether or not it is initialized; null for any other name.
    const Property* find_declared(const String& mangled_name) const;
    const Value* find(const String& mangled_name) const;
    // These two call no magic method. A declared type is enforced.
    void set(const String& mangled_name, Value value) const;
    void erase(const String& mangled_name) const;

    // The internal pointer of current() and next().
    uint32_t pointer() const;
    void set_pointer(uint32_t position) const;

    // Added if there are none, and not shared.
    Array& dynamic_properties_for_write() const;

private:
    // Leaves the slot unset, and returns what it held.
    Value vacate(const Property& property) const;

    Object& object_;
};

// An ArrayCursor for a PropertyTable. It starts at the first property.
class PropertyCursor {
public:
    uint32_t position_in(const PropertyTable& table);
    void seek(const PropertyTable& table, uint32_t position);

private:
    uint32_t slot_ = 0;
    bool is_past_slots_ = false;
    ArrayCursor dynamic_;
};

} // namespace calf::arrays
