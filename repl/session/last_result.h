#pragma once

#include <string_view>

#include "runtime/values/value.h"

namespace calf {

// Keeps `$_`, in such a way that it does not force a copy when the variable that it came from changes.
// A small array or string is copied for it. A large one, or an object, is tied to the variable that holds it.
class LastResult {
public:
    void set(const Value& result);

    // Call these around code that may change variables. In between, a large `$_` is unset unless the code
    // names it. Afterwards it has the value of its variable.
    void step_aside(std::string_view code);
    void step_back();

private:
    StringRef variable_; // The global that holds the same value.
    bool is_aside_ = false;
};

} // namespace calf
