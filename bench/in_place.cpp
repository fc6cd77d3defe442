// Value-style loops. Moved or deferred they should fit O(N), as their twins by reference do. Eagerly, every
// round copies, and they fit O(N^2).
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "engine/engine.h"

namespace calf {
namespace {

constexpr std::string_view kDeclarations = R"(
    function with(array $list, int $i): array { $list[$i] = $i; return $list; }
    function set(array &$list, int $i): void { $list[$i] = $i; }
    function reduce(array $state, int $i): array { $state['log'][] = $i; return $state; }
    function record(array &$state, int $i): void { $state['log'][] = $i; }
    function score(array $chosen, int $i): int { $chosen[] = $i; return count($chosen); }
    function try_out(array &$chosen, int $i): int { $chosen[] = $i; $n = count($chosen); array_pop($chosen); return $n; }
    function line(string $text): string { $text .= "a line\n"; return $text; }
    function add_line(string &$text): void { $text .= "a line\n"; }
    final class Items {
        public array $all = [];
        public function with(int $i): static { $copy = clone $this; $copy->all[] = $i; return $copy; }
        public function then(int $i): self { $next = new self; $next->all = [...$this->all, $i]; return $next; }
        public function add(int $i): static { $this->all[] = $i; return $this; }
        public function get(): array { return $this->all; }
        public function put(array $all): void { $this->all = $all; }
    }
)";

// Each step is the body of a loop over $i. After $n rounds, `size` is $n.
struct Idiom {
    std::string_view name;
    std::string_view start;
    std::string_view size;
    std::string_view by_value;
    std::string_view by_reference;
    bool can_move = false; // If $a is a local.
};

constexpr Idiom kIdioms[] = {
    {"function", "[]", "count($a)", "$a = with($a, $i);", "set($a, $i);", true},
    {"reducer", "['log' => []]", "count($a['log'])", "$a = reduce($a, $i);", "record($a, $i);", true},
    {"array_merge", "[]", "count($a)", "$a = array_merge($a, [$i]);", "array_push($a, ...[$i]);", true},
    {"wither", "new Items", "count($a->all)", "$a = $a->with($i);", "$a = $a->add($i);"},
    {"value_object", "new Items", "count($a->all)", "$a = $a->then($i);", "$a = $a->add($i);"},
    {"getter_setter", "new Items", "count($a->all)", "$all = $a->get(); $all[] = $i; $a->put($all);",
     "$a->add($i);"},
    {"prepend", "[]", "count($a)", "$a = [$i, ...$a];", "array_unshift($a, $i);"},
    {"backtrack", "[]", "count($a)", "$n = score($a, $i); $a[] = $n;", "$n = try_out($a, $i); $a[] = $n;"},
    {"string_append", "''", "intdiv(strlen($a), 7)", "$a = line($a);", "add_line($a);", true},
};

// A parameter is never moved, so its copies are deferred.
enum class Holder : uint8_t { Local, Parameter };

std::string source_of(const Idiom& idiom, std::string_view step, Holder holder) {
    return fmt::format("{} function run(int $rounds{}): int {{ $a = {}; for ($i = 0; $i < $rounds; $i++) {{ "
                       "{} }} return {}; }}",
                       kDeclarations, holder == Holder::Parameter ? ", $a = null" : "", idiom.start, step,
                       idiom.size);
}

constexpr int64_t kSmallestSize = 1 << 10;
constexpr int64_t kLargestEagerSize = 1 << 15;
constexpr int64_t kLargestSize = 1 << 20;

void measure(benchmark::State& state, const std::string& source, EngineOptions options) {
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

void add_benchmark(const Idiom& idiom, std::string_view variant, const std::string& source,
                   EngineOptions options) {
    benchmark::RegisterBenchmark(fmt::format("{}/{}", idiom.name, variant).c_str(), measure, source, options)
        ->RangeMultiplier(4)
        ->Range(kSmallestSize, options.moves ? kLargestSize : kLargestEagerSize)
        ->Unit(benchmark::kMicrosecond)
        ->Complexity();
}

void add_benchmarks() {
    for (const Idiom& idiom : kIdioms) {
        const std::string in_parameter = source_of(idiom, idiom.by_value, Holder::Parameter);
        add_benchmark(idiom, "eager", in_parameter, {.moves = false});
        add_benchmark(idiom, "deferred", in_parameter, {});
        if (idiom.can_move)
            add_benchmark(idiom, "moved", source_of(idiom, idiom.by_value, Holder::Local), {});
        add_benchmark(idiom, "by_reference", source_of(idiom, idiom.by_reference, Holder::Local), {});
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
