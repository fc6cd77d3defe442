#include "repl/session/timing.h"

#include <algorithm>
#include <chrono>

#include "engine/profile/profile_text.h"
#include "engine/profile/profiler.h"
#include "repl/session/entry_syntax.h"
#include "repl/session/places.h"

namespace calf {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds kEnoughTime{0.2};
constexpr int64_t kMostRuns = 100'000;
// Code that adds to a variable would otherwise run into the memory limit.
constexpr size_t kMostGrowthBytes = size_t{16} << 20;
// No script can have this variable by accident.
constexpr std::string_view kCounter = "runs left";

struct Timing {
    int64_t runs = 0;
    Seconds total{};
    Seconds first{};

    // The first run also optimizes the code, so it counts only if it is the only one.
    Seconds per_run() const { return runs == 1 ? first : (total - first) / (runs - 1); }
};

Value& counter() {
    return session_variable(kCounter);
}

// Returns false if the code left the loop.
bool run_batch(Evaluator& evaluator, const Unit& loop, int64_t runs, Timing& timing) {
    counter() = runs;
    const auto start = std::chrono::steady_clock::now();
    evaluator.run(loop);
    timing.total += std::chrono::steady_clock::now() - start;
    const int64_t left = counter().is_int() ? counter().as_int() : 0;
    timing.runs += std::max<int64_t>(1, runs - std::max<int64_t>(left, 0));
    return left < 0;
}

Timing run_batches(Evaluator& evaluator, const Unit& loop, Console& console) {
    Timing timing;
    bool goes_on = run_batch(evaluator, loop, 1, timing);
    timing.first = timing.total;
    const size_t most_used = heap().used() + kMostGrowthBytes;
    console.is_muted = true;
    while (goes_on && timing.total < kEnoughTime && timing.runs < kMostRuns && heap().used() < most_used) {
        goes_on = run_batch(evaluator, loop, std::min(timing.runs, kMostRuns - timing.runs), timing);
    }
    console.is_muted = false;
    return timing;
}

std::string describe_duration(Seconds duration) {
    double amount = duration.count();
    for (const std::string_view unit : {"s", "ms", "µs"}) {
        if (amount >= 1) return fmt::format("{:.{}f} {}", amount, amount < 10 ? 2 : 1, unit);
        amount *= 1000;
    }
    return fmt::format("{:.1f} ns", amount);
}

std::string describe_logged_copies() {
    uint64_t copies = 0;
    uint64_t bytes = 0;
    for (const CopySite& site : CopyLog::current().sites()) {
        copies += site.copies;
        bytes += site.bytes;
    }
    if (copies == 0) return "0 copies";
    return fmt::format("{} ({} bytes in all; :copies says why)", counted(copies, "copy", "copies"), bytes);
}

} // namespace

void time_code(Evaluator& evaluator, Console& console, std::string_view code) {
    const std::optional<std::string> entry = evaluator.begin_entry(code);
    if (!entry) return;
    evaluator.run_entry([&] {
        const UnitRef loop =
            evaluator.load(fmt::format("while (${{'{}'}}-- > 0) {{ {}\n}}", kCounter, *entry));
        const Timing timing = run_batches(evaluator, *loop, console);
        console.write_line(fmt::format("{} a run, {}, {}",
                                       console.paint(Style::Number, describe_duration(timing.per_run())),
                                       counted(timing.runs, "run", "runs"), describe_logged_copies()));
    });
    counter() = Value::undef();
}

void profile_code(Evaluator& evaluator, Console& console, std::string_view code) {
    constexpr size_t kRowsShown = 6;
    if (Profiler::is_running()) return evaluator.errors().complain("This run is being profiled already");
    const std::optional<std::string> entry = evaluator.begin_entry(code);
    if (!entry) return;
    const std::optional<std::string> returning = returning_last_value(*entry);
    Profile profile;
    const auto run = [&] {
        const Profiler profiler(profile);
        return evaluator.run(*evaluator.load(returning.value_or(*entry)));
    };
    evaluator.run_entry(
        [&] {
            const Value result = run();
            if (returning) evaluator.show_result(result);
        },
        CopyLog::Detail::Off);
    console.write_line(describe_profile(profile, kRowsShown));
}

} // namespace calf
