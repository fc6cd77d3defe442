#pragma once

#include <cstdint>

#include "runtime/classes/class.h"

namespace calf::arrays {

// An object's properties seen as an array under their mangled names, whatever their visibility. The slots
// come first, and then the positions of the dynamic properties.
class PropertyTable {
public:
    explicit PropertyTable(Object& object) : object_(object) {}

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

    // The internal pointer of current() and next().
    uint32_t pointer() const;
    void set_pointer(uint32_t position) const;

    // Added if there are none, and not shared.
    Array& dynamic_properties_for_write() const;

private:
    Object& object_;
};

} // namespace calf::arrays
