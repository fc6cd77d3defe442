#pragma once

#include "runtime/values/array_cursor.h"
#include "runtime/values/internal_cell.h"

namespace calf {

class Generator;

// What a loop walks through while its body can change it.
struct LiveSubject {
    Value value;
    ArrayCursor cursor;
};

// The state of any foreach but the one by value over an array.
class Loop : public InternalCell {
public:
    // Returns false at the end. `key` is null if the loop has none.
    virtual bool fetch(Value& value, Value* key) = 0;

    // For the fast handlers.
    Generator* generator = nullptr; // Set if the loop is over one.
    bool has_started = false;       // The first fetch does not move on.
    LiveSubject* live = nullptr;
};

} // namespace calf
