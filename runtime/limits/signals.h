#pragma once

#include "runtime/values/core.h"

// An interrupt that runs a script's signal handlers, and then lets it go on. It ends a sleep, but waits out
// any other built-in, since those do not expect PHP code to run where they check for interrupts.
namespace calf {

struct SignalHook {
    void (*run_handlers)() = nullptr;
};

// Safe in a signal handler, and on any thread.
void announce_signal(Core& engine) noexcept;
// Calls the engine's SignalHook if a signal was announced. Only for where any PHP code may run.
void service_signals();

} // namespace calf
