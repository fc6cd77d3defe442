#include <chrono>
#include <ctime>

#include "library/standard/files/files.h"
#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/limits/interrupts.h"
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

void sleep_for(std::chrono::duration<double> duration) {
    if (duration.count() < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    flush_output();
    sleep_interruptibly(duration);
}

int64_t sleep_seconds(int64_t seconds) {
    sleep_for(std::chrono::seconds(seconds));
    return 0;
}

void sleep_microseconds(int64_t microseconds) {
    sleep_for(std::chrono::microseconds(microseconds));
}

constexpr Builtin kClocksFunctions[] = {
    builtin<microtime>("microtime(bool $as_float = false): string|float"),
    builtin<hrtime>("hrtime(bool $as_number = false): array|int|float|false"),
    builtin<sleep_seconds>("sleep(int $seconds): int"),
    builtin<sleep_microseconds>("usleep(int $microseconds): void"),
};

} // namespace

void add_clock_builtins(Library& library) {
    library.add(files::kArea, kClocksFunctions);
}

} // namespace calf::process
