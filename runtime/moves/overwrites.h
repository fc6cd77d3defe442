#pragma once

#include "runtime/model/frame.h"
#include "runtime/values/quiet_release.h"

namespace calf {

// The place that the result of a frame's current op is about to replace.
struct Overwrite {
    enum class Root : uint8_t { Variable, Property };

    Value* place = nullptr; // Null if none was found.
    Root root = Root::Variable;
    uint32_t variable = 0;       // For Root::Variable.
    bool is_element = false;     // The place lies inside an array that the root holds.
    bool is_extended = false;    // The result is concatenated on its way there.
    bool uses_reference = false; // The way to it, or one of its keys, is a reference.
};

// Follows the result through the ops that come next, as long as they can neither fail nor run PHP code, to a
// store over `old`, or to a return that ends the variable which holds it. The result has the type of `old`.
Overwrite find_overwrite(Frame& frame, const HeapCell& old);

// The value in a slot or constant. It may be a reference.
Value& operand_value(Frame& frame, Operand operand);

// Drops the count that a place has on an array or string which something else holds too. The place keeps
// its type.
void vacate(Value& place);

inline bool holds(const Value& value, const HeapCell& cell) {
    return value.is_counted() && &value.as_cell() == &cell;
}

} // namespace calf
