#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/model/callable.h"

namespace calf {

// What several rooms ask of the class table, which stands above them.

// An instance of a built-in class, with no constructor call.
ObjectRef instantiate_builtin(std::string_view class_name);

// Resolves a PHP callable as is_callable() does for the running code. On failure, `why` gets the end of
// PHP's message, such as `function "f" not found or invalid function name`.
std::optional<Callable> resolve_callable(const Value& value, std::string* why = nullptr);

} // namespace calf
