#include "runtime/limits/interrupts.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/limits/signals.h"
#include "runtime/limits/time_limits.h"

namespace calf {
namespace {

struct Serviced {
    std::optional<Interrupt> reason;
};

constexpr uint32_t kSignalBit = uint32_t{1} << 31;

constexpr uint32_t bit_of(Interrupt reason) {
    return static_cast<uint32_t>(reason);
}

// A futex, because std::atomic's wait has no timeout, and a condition variable is not safe in a signal
// handler.
void futex(std::atomic<uint32_t>& word, int operation, uint32_t value, const timespec* timeout) {
    syscall(SYS_futex, &word, operation, value, timeout);
}

void wait_for_request(std::chrono::duration<double> duration) {
    constexpr std::chrono::duration<double> kLongestWait = std::chrono::hours(24);
    const auto wait = std::chrono::ceil<std::chrono::nanoseconds>(std::min(duration, kLongestWait));
    const auto seconds = std::chrono::floor<std::chrono::seconds>(wait);
    const timespec timeout{seconds.count(), (wait - seconds).count()};
    futex(core().interrupts, FUTEX_WAIT_PRIVATE, 0, &timeout);
}

void raise_bit(Core& engine, uint32_t bit) {
    const int saved_errno = errno;
    engine.interrupts.fetch_or(bit);
    futex(engine.interrupts, FUTEX_WAKE_PRIVATE, 1, nullptr);
    errno = saved_errno;
}

} // namespace

void request_interrupt(Core& engine, Interrupt reason) noexcept {
    raise_bit(engine, bit_of(reason));
}

void announce_signal(Core& engine) noexcept {
    raise_bit(engine, kSignalBit);
}

void service_signals() {
    if ((core().interrupts.fetch_and(~kSignalBit) & kSignalBit) == 0) return;
    if (const auto run_handlers = core().state<SignalHook>().run_handlers) run_handlers();
}

void cancel_interrupt(Interrupt reason) noexcept {
    core().interrupts.fetch_and(~bit_of(reason));
}

void service_interrupt() {
    const uint32_t waiting = core().interrupts.fetch_and(kSignalBit) & ~kSignalBit;
    if ((waiting & bit_of(Interrupt::Forked)) != 0) TimeLimits::current().start();
    if ((waiting & bit_of(Interrupt::Samples)) != 0) core().state<SamplesHook>().drain();
    if ((waiting & ~(bit_of(Interrupt::Forked) | bit_of(Interrupt::Samples))) == 0) return;
    std::optional<Interrupt>& reason = core().state<Serviced>().reason;
    if ((waiting & bit_of(Interrupt::HostTime)) != 0) {
        reason = Interrupt::HostTime;
        TimeLimits::current().fail_on_host_time();
    }
    if ((waiting & bit_of(Interrupt::ExecutionTime)) != 0) {
        reason = Interrupt::ExecutionTime;
        TimeLimits::current().fail_on_execution_time();
    }
    reason = Interrupt::Requested;
    raise_stop(core().exit_status);
}

std::optional<Interrupt> take_serviced_interrupt() {
    return std::exchange(core().state<Serviced>().reason, std::nullopt);
}

void sleep_interruptibly(std::chrono::duration<double> duration) {
    const auto start = std::chrono::steady_clock::now();
    for (auto left = duration; left.count() > 0;
         left = duration - (std::chrono::steady_clock::now() - start)) {
        wait_for_request(left);
        check_interrupt();
        if ((core().interrupts & kSignalBit) != 0) return;
    }
}

} // namespace calf
