#pragma once

#include <string_view>
#include <vector>

#include "runtime/values/value.h"

namespace calf {

// What a text such as `$rows[0]->name` names among the globals, found without running any code. Null if it is
// not set, or the text is anything but a variable, literal or variable keys, and property names.
const Value* find_place(std::string_view text);

struct Global {
    const String& name;
    const Value& value;
};

// The globals that are set.
std::vector<Global> list_globals();

} // namespace calf
