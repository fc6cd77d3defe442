// Loops that overwrite a variable with a changed version of itself. With moves they should fit O(N), as the
// by-reference versions do; without, every round copies, and they fit O(N^2).
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <array>
#include <string>
#include <string_view>

#include "engine/engine.h"

namespace calf {
namespace {

// Each source defines run($n), which makes $n changes and returns how many the result shows.
struct Pattern {
    std::string_view name;
    std::string_view by_value;
    std::string_view by_reference;
};

constexpr std::array<Pattern, 3> kPatterns = {{
    {"user_function",
     R"(function with(array $list, int $i): array { $list[$i] = $i; return $list; }
        function run(int $n): int {
            $list = [];
            for ($i = 0; $i < $n; $i++) $list = with($list, $i);
            return count($list);
        })",
     R"(function set(array &$list, int $i): void { $list[$i] = $i; }
        function run(int $n): int {
            $list = [];
            for ($i = 0; $i < $n; $i++) set($list, $i);
            return count($list);
        })"},
    {"array_merge",
     R"(function run(int $n): int {
            $list = [];
            for ($i = 0; $i < $n; $i++) $list = array_merge($list, [$i]);
            return count($list);
        })",
     R"(function run(int $n): int {
            $list = [];
            for ($i = 0; $i < $n; $i++) array_push($list, ...[$i]);
            return count($list);
        })"},
    {"string_append",
     R"(function with_line(string $text): string { $text .= "one more line of the long report\n"; return $text; }
        function run(int $n): int {
            $text = '';
            for ($i = 0; $i < $n; $i++) $text = with_line($text);
            return intdiv(strlen($text), strlen(with_line('')));
        })",
     R"(function add_line(string &$text): void { $text .= "one more line of the long report\n"; }
        function run(int $n): int {
            $text = $line = '';
            for ($i = 0; $i < $n; $i++) add_line($text);
            add_line($line);
            return intdiv(strlen($text), strlen($line));
        })"},
}};

constexpr int64_t kSmallestSize = 1 << 10;
constexpr int64_t kLargestSize = 1 << 15;

void measure(benchmark::State& state, std::string_view source, EngineOptions options) {
    std::string output;
    Engine engine(options);
    engine.set_output([&output](std::string_view text) { output += text; });
    engine.run_code(source);

    const int64_t size = state.range(0);
    const std::string call = fmt::format("$changes = run({});", size);
    for ([[maybe_unused]] const auto round : state) {
        engine.run_code(call);
    }
    state.SetComplexityN(size);

    engine.run_code("echo $changes;");
    engine.shut_down();
    if (output != std::to_string(size)) state.SkipWithError(("The script printed: " + output).c_str());
}

void add_benchmark(const Pattern& pattern, std::string_view variant, std::string_view source,
                   EngineOptions options) {
    benchmark::RegisterBenchmark(fmt::format("{}/{}", pattern.name, variant).c_str(), measure, source,
                                 options)
        ->RangeMultiplier(2)
        ->Range(kSmallestSize, kLargestSize)
        ->Unit(benchmark::kMicrosecond)
        ->Complexity();
}

void add_benchmarks() {
    for (const Pattern& pattern : kPatterns) {
        add_benchmark(pattern, "moves", pattern.by_value, {});
        add_benchmark(pattern, "no_moves", pattern.by_value, {.moves = false});
        add_benchmark(pattern, "by_reference", pattern.by_reference, {});
    }
}

} // namespace
} // namespace calf

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    calf::add_benchmarks();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}
