#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

namespace calf {

class Watchdog;

// The two limits on how long a script runs. Zero is no limit. Nothing watches the time until one is set.
class TimeLimits {
public:
    static TimeLimits& current();

    TimeLimits();
    TimeLimits(const TimeLimits&) = delete;
    ~TimeLimits();

    // max_execution_time, counted from now. As in PHP on Linux, it is processor time.
    void set_execution_time(int64_t seconds);
    // Elapsed time, counted from the next start(). A script cannot change it.
    void set_host_time(std::chrono::duration<double> limit) { host_time_ = limit; }

    bool is_any_set() const { return execution_seconds_ > 0 || host_time_.count() > 0; }

    // For a host that runs one script after another, perhaps on several threads: each gets the full time.
    void start();
    void stop();

    [[noreturn]] void fail_on_execution_time();
    [[noreturn]] void fail_on_host_time();

private:
    Watchdog& watchdog();
    // Null if this process has started none.
    Watchdog* running_watchdog();

    int64_t execution_seconds_ = 0;
    std::chrono::duration<double> host_time_{};
    std::unique_ptr<Watchdog> watchdog_;
};

} // namespace calf
