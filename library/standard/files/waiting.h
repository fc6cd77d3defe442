#pragma once

#include <poll.h>

#include <cstdint>
#include <ctime>
#include <optional>
#include <span>

namespace calf::files {

using Timeout = std::optional<timespec>; // Nothing means no limit.

// A negative time is no limit.
Timeout timeout_of(int64_t seconds, int64_t microseconds);

// As poll(2), errno included. Pending output goes out first, and an interrupt stops the script.
int wait_for(std::span<pollfd> requests, const Timeout& timeout);

} // namespace calf::files
