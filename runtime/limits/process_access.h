#pragma once

#include "runtime/errors/errors.h"

namespace calf {

// Whether scripts may start, signal and wait for processes, fork, and handle signals.
struct ProcessAccess {
    bool is_allowed = !core().is_embedded;
};

// Throws an Error that names the running built-in, if they may not.
inline void require_process_access() {
    if (!core().state<ProcessAccess>().is_allowed)
        throw_error("{}() has been disabled by the host", running_function_name());
}

} // namespace calf
