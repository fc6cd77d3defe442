#pragma once

#include "runtime/values/value.h"

namespace calf {

// Keeps `$_`. After `unset($object)` the destructor is expected to run, so that clears a `$_` with the same
// value.
class LastResult {
public:
    void set(const Value& result);

    // Call these before and after code that may unset variables.
    void note_variable();
    void follow_unset();

private:
    StringRef variable_; // The variable that holds the same value.
};

} // namespace calf
