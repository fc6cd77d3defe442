#pragma once

#include <string_view>

#include "runtime/errors/errors.h"

// For a handler of Unwind, where an exception cannot be allowed to leave. An exit or a fatal error goes on.
namespace calf {

// Makes the exception a fatal error, "<activity>: Uncaught ...".
[[noreturn]] void fail_on_pending_exception(std::string_view activity, SourceLocation location);
// Shows the exception as a warning, ahead of the caller's own fatal error.
void warn_of_pending_exception();

} // namespace calf
