#pragma once

#include "runtime/values/internal_cell.h"

namespace calf {

class Generator;
class Step;

// The state of any foreach but the one by value over an array.
class Loop : public InternalCell {
public:
    // Returns false at the end. `key` is null if the loop has none.
    virtual bool fetch(Step& step, Value& value, Value* key) = 0;

    Generator* generator = nullptr; // Set if the next fetch only has to resume this.
};

} // namespace calf
