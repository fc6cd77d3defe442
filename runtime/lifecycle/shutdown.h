#pragma once

#include <vector>

#include "runtime/model/callable.h"

namespace calf {

void add_shutdown_function(Callable function, std::vector<Value> arguments);

// For the resources that are still open when all else has ended. Closing one may run PHP code.
void set_resource_closer(void (*close_resources)());

// Deals with what unwound out of the top level, if anything: gives an exception to the user's handler or
// reports it as uncaught. Nothing is pending afterwards.
void handle_uncaught() noexcept;

// Ends a script in PHP's order: shutdown functions, destructors, output buffers, resources.
void shut_down() noexcept;

} // namespace calf
