#pragma once

#include <initializer_list>
#include <string_view>

#include "runtime/values/value.h"

namespace calf {

// Runs a built-in function as a part of the running one: messages name that, and no trace shows the
// function. Nothing checks the arguments, which must have the declared types and be at most eight.
Value borrow(std::string_view function_name, std::initializer_list<Value> arguments);

} // namespace calf
