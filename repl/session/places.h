#pragma once

#include <string_view>
#include <vector>

#include "runtime/model/frame.h"

// The variables that entries see: the globals, or at a breakpoint those of its frame.
namespace calf {

// Null outside a breakpoint.
Frame*& stopped_frame();
// The class whose private members entries may use, or null.
const Class* session_class();

// Undef if it is not set.
Value& session_variable(std::string_view name);
// Null if it is not set. It finds `this` too.
const Value* find_session_variable(const String& name);

struct NamedValue {
    const String& name;
    const Value& value;
};

// Those that are set, after `this`.
std::vector<NamedValue> list_session_variables();

// What a text such as `$rows[0]->name` names, found without running any code. Null if it is not set, or the
// text is anything but a variable, literal or variable keys, and property names.
const Value* find_place(std::string_view text);

} // namespace calf
