#pragma once

#include <string>

#include "runtime/model/callable.h"

namespace calf {

// "name" or "Class::method", for a value that is or once was callable.
std::string callback_name(const Value& callback);

// A handler is kept as the script wrote it, and resolved each time that it is called. Throws PHP's Error if
// the running code cannot call it.
Callable require_callback(const Value& callback);

} // namespace calf
