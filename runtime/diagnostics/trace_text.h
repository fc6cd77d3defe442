#pragma once

#include <string>

#include "runtime/values/array.h"

namespace calf {

// A numbered line for each call. An exception's text ends in "#N {main}".
std::string format_trace(const Array& trace, bool ends_in_main);
// A scalar or an enum case as traces and UnhandledMatchError show it: a string is quoted, escaped and cut
// short.
std::string describe_scalar(const Value& value);

} // namespace calf
