#include "runtime/limits/time_limits.h"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <ctime>
#include <mutex>
#include <optional>

#include "runtime/errors/errors.h"
#include "runtime/limits/interrupts.h"

namespace calf {
namespace {

using Seconds = std::chrono::duration<double>;

// PHP's hard_timeout: what the shutdown functions get once max_execution_time has passed.
constexpr Seconds kGracePeriod{2};
constexpr Seconds kShortestNap = std::chrono::milliseconds(1);
constexpr Seconds kLongestNap = std::chrono::hours(24);

Seconds read_clock(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

// Unlike CLOCK_THREAD_CPUTIME_ID, this means the same thread to the watchdog.
clockid_t processor_clock_of_this_thread() {
    clockid_t clock{};
    pthread_getcpuclockid(pthread_self(), &clock);
    return clock;
}

// How many fork()s lie between this process and the one that started the first watchdog.
unsigned fork_depth = 0;

void note_fork() {
    ++fork_depth;
    if (current_core != nullptr) request_interrupt(*current_core, Interrupt::Forked);
}

unsigned watch_for_forks() {
    [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, note_fork);
    return fork_depth;
}

} // namespace

// A thread that interrupts one engine when an alarm is due. A timer's signal would be simpler, but a process
// has one handler for each signal, and that belongs to the host.
class Watchdog {
public:
    Watchdog() {
        // The thread inherits the mask, so that the host's signals go to the host's threads.
        sigset_t all;
        sigset_t previous;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &previous);
        const int error = pthread_create(&thread_, nullptr, run, this);
        pthread_sigmask(SIG_SETMASK, &previous, nullptr);
        if (error != 0) fatal_error("Cannot start the time limit's thread: {}", std::strerror(error));
    }
    Watchdog(const Watchdog&) = delete;
    ~Watchdog() {
        {
            const std::lock_guard lock(mutex_);
            is_ending_ = true;
        }
        changed_.notify_one();
        pthread_join(thread_, nullptr);
    }

    // Whether its thread stayed behind in a parent process.
    bool is_orphaned() const { return fork_depth_ != fork_depth; }

    void arm(Interrupt reason, Seconds delay) {
        const clockid_t clock =
            reason == Interrupt::HostTime ? CLOCK_MONOTONIC : processor_clock_of_this_thread();
        const std::lock_guard lock(mutex_);
        cancel_interrupt(reason);
        alarm_for(reason) = Alarm{reason, clock, read_clock(clock) + delay};
        if (read_clock(CLOCK_MONOTONIC) + delay < next_look_) changed_.notify_one();
    }

    void disarm(Interrupt reason) {
        const std::lock_guard lock(mutex_);
        cancel_interrupt(reason);
        alarm_for(reason).reset();
    }

private:
    struct Alarm {
        Interrupt reason;
        clockid_t clock;
        Seconds due;
    };

    std::optional<Alarm>& alarm_for(Interrupt reason) {
        return alarms_[reason == Interrupt::HostTime ? 1 : 0];
    }

    static void* run(void* self) {
        static_cast<Watchdog*>(self)->watch();
        return nullptr;
    }

    // A thread's processor time passes no faster than real time, so no nap outlasts an alarm.
    void watch() {
        std::unique_lock lock(mutex_);
        while (!is_ending_) {
            const Seconds nap = std::max(ring_due_alarms(), kShortestNap);
            next_look_ = read_clock(CLOCK_MONOTONIC) + nap;
            changed_.wait_for(lock, nap);
        }
    }

    // Returns how long the others have left.
    Seconds ring_due_alarms() {
        Seconds soonest = kLongestNap;
        for (std::optional<Alarm>& alarm : alarms_) {
            if (!alarm) continue;
            const Seconds left = alarm->due - read_clock(alarm->clock);
            if (left.count() > 0) {
                soonest = std::min(soonest, left);
            } else {
                request_interrupt(engine_, alarm->reason);
                alarm.reset();
            }
        }
        return soonest;
    }

    Core& engine_ = core();
    unsigned fork_depth_ = watch_for_forks();
    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<std::optional<Alarm>, 2> alarms_;
    Seconds next_look_{};
    bool is_ending_ = false;
    pthread_t thread_{};
};

TimeLimits& TimeLimits::current() {
    return core().state<TimeLimits>();
}

TimeLimits::TimeLimits() = default;

TimeLimits::~TimeLimits() {
    running_watchdog(); // Drops an orphan.
}

Watchdog* TimeLimits::running_watchdog() {
    // An orphan's destructor would wait for ever, for its lock or its thread.
    if (watchdog_ && watchdog_->is_orphaned()) ::operator delete(watchdog_.release());
    return watchdog_.get();
}

Watchdog& TimeLimits::watchdog() {
    if (running_watchdog() == nullptr) watchdog_ = std::make_unique<Watchdog>();
    return *watchdog_;
}

void TimeLimits::set_execution_time(int64_t seconds) {
    execution_seconds_ = seconds;
    if (seconds > 0) {
        watchdog().arm(Interrupt::ExecutionTime, Seconds(static_cast<double>(seconds)));
    } else if (running_watchdog() != nullptr) {
        watchdog_->disarm(Interrupt::ExecutionTime);
    }
}

void TimeLimits::start() {
    set_execution_time(execution_seconds_);
    if (host_time_.count() > 0) watchdog().arm(Interrupt::HostTime, host_time_);
}

void TimeLimits::stop() {
    if (running_watchdog() == nullptr) return;
    watchdog_->disarm(Interrupt::ExecutionTime);
    watchdog_->disarm(Interrupt::HostTime);
}

void TimeLimits::fail_on_execution_time() {
    watchdog().arm(Interrupt::ExecutionTime, kGracePeriod);
    fatal_error("Maximum execution time of {} second{} exceeded", execution_seconds_,
                execution_seconds_ == 1 ? "" : "s");
}

void TimeLimits::fail_on_host_time() {
    watchdog().arm(Interrupt::HostTime, host_time_); // For whatever the host still has run.
    fatal_error("Time limit of {} ms exceeded",
                std::chrono::round<std::chrono::milliseconds>(host_time_).count());
}

} // namespace calf
