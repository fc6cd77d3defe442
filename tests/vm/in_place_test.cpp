#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <string>

#include "tests/support/harness.h"

namespace calf {
namespace {

struct Outcome {
    std::string output;
    uint64_t copies = 0;
};

Outcome run_counting(const std::string& code, EngineOptions options = {}) {
    Outcome outcome;
    Engine engine(options);
    engine.set_output([&outcome](std::string_view text) { outcome.output += text; });
    engine.run_code("function push(array $a, $v) { $a[] = $v; return $a; }" + code);
    engine.shut_down();
    outcome.copies = engine.runtime().array_copies + engine.runtime().string_copies;
    return outcome;
}

std::string loop_of(std::string_view step) {
    return fmt::format(
        "$a = range(1, 99); $b = [$a]; $m = array_flip(str_split(md5(1) . sha1(1) . hash('sha512', 1), 3));"
        "$s = str_repeat('x', 999); $o = new Box; $o->a = Box::$all = range(1, 99);"
        "for ($i = 0; $i < 100; $i++) {{ {} }}"
        "echo md5(json_encode([$a, $b, $m, $s, $o, Box::$all]));",
        step);
}

TEST(InPlace, EachPatternCopiesOnlyAtItsStart) {
    const std::string box = "class Box { public array $a = []; public static $all = [];"
                            "public array $hooked { get => $this->a; set { $this->a = $value; } } }"
                            "function pass($a) { return push($a, 1); }"
                            "function last($a) { return end($a); }";
    for (const char* step : {
             "$a = push($a, count($a));",
             "$a = pass($a);",
             "$a = push(v: 1, a: $a);",
             "$a = push($a, new Box);",
             "$c = $a; $c[] = $i; $a = $c; $c = null;",
             "$a = [...$a, $i];",
             "$a = [$i, ...$a];",
             "$a = array_merge([$i], $a);",
             "$a = array_slice(push($a, $i), 1);",
             "$old = $a; array_unshift($a, $i); array_pop($a);",
             "$old = $a; array_splice($a, -1, 1, [$i, $i]);",
             "$old = $a; $a[$i % 9] = $i; $a[] = $old[$i % 9];",
             "$history[] = $a; $a[] = $i;",
             "$a[] = count(push($a, $i));",
             "$a[] = last($a);",
             "$a = call_user_func('push', $a, $i);",
             "$o = clone $o; $kept = clone $o; $o->a[] = $i;",
             "$old = $m; $m[\"k$i\"] = $i; unset($m[array_key_first($m)]);",
             "$m = array_diff_key([...$m, \"k$i\" => $i], ['k' . ($i - 1) => 0]);",
             "$a = $a + [$i => $i];",
             "$a = $a |> (fn($x) => push($x, $i)) |> pass(...);",
             "$o = clone($o, ['a' => [...$o->a, $i]]);",
             "$o->hooked = push($o->hooked, $i);",
             "$s = \"$s$i,\";",
             "$b[0] = push($b[0], $i);",
             "$o->a = push($o->a, $i);",
             "$o->a = array_merge($o->a, [$i]);",
             "Box::$all = array_replace(Box::$all, [$i => 1]);",
             "try { $a = array_merge($a, $i % 9 ? [$i] : null); } catch (TypeError) { $a[] = count($a); }",
         }) {
        for (const std::string& code :
             {box + loop_of(step), fmt::format("{} function run() {{ {} }} run();", box, loop_of(step))}) {
            const Outcome moved = run_counting(code);
            const Outcome copied = run_counting(code, {.moves = false});
            EXPECT_LE(moved.copies, 6U) << code;
            EXPECT_GE(copied.copies, 80U) << code;
            EXPECT_EQ(moved.output, copied.output) << code;
        }
    }
}

// Each step leaves keys, holes, a next index and an internal pointer for the following one to get wrong.
TEST(InPlace, ReusingAndCopyingGiveTheSameValues) {
    constexpr const char* kSteps[] = {
        "$a = array_merge($a, [N, 'kN' => 1]);",
        "$a = array_merge($a, [N]);",
        "$a = array_replace($a, [N => 1]);",
        "$a = array_slice($a, N % 3);",
        "$a = array_slice($a, 0, -1, true);",
        "$a = array_values($a);",
        "$a = array_reverse($a);",
        "$a = array_pad($a, N * 2 - 9, 0);",
        "$a = array_diff_key($a, ['kN' => 1]);",
        "$a = [...$a, N];",
        "$a = [...$a, 'kN' => 2];",
        "$a = $a + [N => 3];",
        "$a = array_flip(['k1', 'k2', 'kN']);",
        "unset($a[N]);",
        "array_pop($a);",
        "next($a);",
        "$s = substr($s, 0, -N - 1);",
        "$s = substr_replace($s, 'Ab ', N, 1);",
        "$s = str_pad($s, 100 + N, ' y');",
        "$s = strtoupper($s);",
        "$s = substr($s, N + 1);",
        "$s = ltrim($s, 'a..z');",
        "$s = rtrim($s);",
    };
    for (uint32_t seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        std::string code = "$a = range(1, 9); $s = str_repeat('x', 99);";
        for (int round = 0; round < 8; ++round) {
            std::string step = kSteps[random() % std::size(kSteps)];
            std::replace(step.begin(), step.end(), 'N', static_cast<char>('0' + random() % 10));
            code += step;
        }
        code += "echo key($a), $s; $a[] = 0; echo json_encode($a);";
        EXPECT_EQ(run_counting(code, {.stresses_deferral = true}).output,
                  run_counting(code, {.moves = false}).output)
            << code;
    }
}

} // namespace
} // namespace calf
