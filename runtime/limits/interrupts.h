#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>
#include <functional>
#include <optional>

#include "runtime/values/core.h"

// Stops a running script from outside. A request sets a bit of Core::interrupts, which the dispatch loop and
// long-running built-ins test. No catch or finally block sees the stop, and the engine can run more code
// afterwards.
namespace calf {

enum class Interrupt : uint32_t {
    Requested = 1,     // By Ctrl-C or a host. Unwinds in silence, as `exit` does.
    ExecutionTime = 2, // max_execution_time has passed: a fatal error.
    HostTime = 4,      // The host's time limit has passed: a fatal error.
    Forked = 8,        // This is a new process, whose time limits must start again. The script goes on.
    Samples = 16,      // A profiler's buffer is filling up. The script goes on.
};

// A profiler's timer sends this. A wait that the system does not restart has to block it.
inline constexpr int kSamplingSignal = SIGPROF;

struct SamplesHook {
    std::function<void()> drain; // It runs no PHP code.
};

// Safe in a signal handler, and on any thread.
void request_interrupt(Core& engine, Interrupt reason) noexcept;
// Withdraws a request that has not been serviced.
void cancel_interrupt(Interrupt reason) noexcept;

// Stops the script by throwing Unwind. Returns only if no request to stop is waiting.
[[gnu::cold]] void service_interrupt();

inline void check_interrupt() {
    if (core().interrupts.load(std::memory_order_relaxed) != 0) [[unlikely]] {
        service_interrupt();
    }
}

// What has stopped a script since this was last asked.
std::optional<Interrupt> take_serviced_interrupt();

// An interrupt ends the sleep, and the script.
void sleep_interruptibly(std::chrono::duration<double> duration);

} // namespace calf
