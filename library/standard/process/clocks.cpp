#include <algorithm>
#include <chrono>
#include <ctime>

#include "library/date/zone.h"
#include "library/standard/files/files.h"
#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/limits/interrupts.h"
#include "runtime/limits/signals.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"

namespace calf::process {
namespace {

constexpr int64_t kMillion = 1000000;

timespec read_clock(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return now;
}

Value microtime(bool as_float) {
    const timespec now = read_clock(CLOCK_REALTIME);
    const int64_t microseconds = now.tv_nsec / 1000;
    if (as_float) return static_cast<double>(now.tv_sec) + static_cast<double>(microseconds) / kMillion;
    return fmt::format("0.{:06}00 {}", microseconds, now.tv_sec);
}

Value hrtime(bool as_number) {
    const timespec now = read_clock(CLOCK_MONOTONIC);
    if (as_number) return now.tv_sec * 1000 * kMillion + now.tv_nsec;
    return Array::list_of({now.tv_sec, now.tv_nsec});
}

Value time_of_day(bool as_float) {
    if (as_float) return microtime(true);
    const timespec now = read_clock(CLOCK_REALTIME);
    const ClockSetting setting = date::Zone::current_default().at(now.tv_sec);
    ArrayRef time = Array::make_hash(4);
    time->set("sec", now.tv_sec);
    time->set("usec", now.tv_nsec / 1000);
    time->set("minuteswest", -setting.offset / 60);
    time->set("dsttime", setting.is_dst ? 1 : 0);
    return time;
}

// Gives the seconds that are left if a signal ends the sleep.
double sleep_for(std::chrono::duration<double> duration) {
    if (duration.count() < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    flush_output();
    service_signals(); // One that came earlier must not end it.
    const auto start = std::chrono::steady_clock::now();
    sleep_interruptibly(duration);
    const std::chrono::duration<double> left = duration - (std::chrono::steady_clock::now() - start);
    service_signals();
    return std::max(left.count(), 0.0);
}

int64_t sleep_seconds(int64_t seconds) {
    return float_to_int_saturating(sleep_for(std::chrono::seconds(seconds)));
}

Value sleep_nanoseconds(int64_t seconds, int64_t nanoseconds) {
    if (seconds < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    if (nanoseconds < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (nanoseconds >= 1000 * kMillion)
        throw_value_error("Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative");
    const double left =
        sleep_for(std::chrono::duration<double>(seconds) + std::chrono::nanoseconds(nanoseconds));
    if (left == 0) return true;
    ArrayRef rest = Array::make_hash(2);
    rest->set("seconds", float_to_int_saturating(left));
    rest->set("nanoseconds", static_cast<int64_t>(std::fmod(left, 1) * 1e9));
    return rest;
}

bool sleep_until(double timestamp) {
    const auto left = [timestamp] { return timestamp - microtime(true).as_float(); };
    if (left() <= 0) {
        function_warning("Argument #1 ($timestamp) must be greater than or equal to the current time");
        return false;
    }
    for (double seconds = left(); seconds > 0; seconds = left()) {
        sleep_for(std::chrono::duration<double>(seconds));
    }
    return true;
}

void sleep_microseconds(int64_t microseconds) {
    sleep_for(std::chrono::microseconds(microseconds));
}

constexpr Builtin kClocksFunctions[] = {
    builtin<microtime>("microtime(bool $as_float = false): string|float"),
    builtin<hrtime>("hrtime(bool $as_number = false): array|int|float|false"),
    builtin<time_of_day>("gettimeofday(bool $as_float = false): array|float"),
    builtin<sleep_nanoseconds>("time_nanosleep(int $seconds, int $nanoseconds): array|bool"),
    builtin<sleep_until>("time_sleep_until(float $timestamp): bool"),
    builtin<sleep_seconds>("sleep(int $seconds): int"),
    builtin<sleep_microseconds>("usleep(int $microseconds): void"),
};

} // namespace

void add_clock_builtins(Library& library) {
    library.add(files::kArea, kClocksFunctions);
}

} // namespace calf::process
