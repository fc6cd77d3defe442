// What the optimizer's work means for a running script.
#include <fmt/format.h>

#include <string>

#include "tests/optimizer/random_program.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

TEST(RandomPrograms, PrintTheSameAtEveryLevelAndLeakNothing) {
    for (uint32_t seed = 0; seed < 200; ++seed) {
        const std::string program = random_program(seed);
        SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, program));
        const std::string plain = run_php(program, {.optimize = false});
        ASSERT_EQ(plain.find(" error: "), std::string::npos) << plain;
        ASSERT_EQ(run_php(program), plain);
        ASSERT_EQ(run_php(program, {.checks_types = true}), plain);
        ASSERT_EQ(run_php(program, {.stresses_inlining = true}), plain);
    }
}

TEST(HidingABuiltin, IsRefusedWhereARunningCallerHasAlreadyReadTheElement) {
    EXPECT_EQ(run_php(R"(namespace App;
        function declare_it() { eval('namespace App; function strrev(&$text) { $text = "bound"; }'); }
        function run() {
            if (!function_exists('App\strrev')) declare_it();
            $list = [str_repeat('a', 2)];
            try { strrev($list[0]); echo $list[0]; } catch (\Error) { echo 'refused '; }
        }
        run();
        run();)"),
              "refused bound");
}

using CallStatistics = RuntimeTest;

TEST_F(CallStatistics, CountSendsAndInlinedCalls) {
    run(R"(final class Box { function twice(int $n) { return $n * 2; } }
           function run(Box $box, $unknown) { return abs($box->twice(1)) + $unknown->twice(2); }
           for ($round = 0; $round < 1000; $round++) run(new Box(), new Box());)");
    const std::string table = engine.describe_calls();
    EXPECT_NE(table.find("Generic sends                    5       1  80.0% specialised\n"
                         "  of them, to methods            2       1  50.0% specialised\n"
                         "Calls inlined                    0       2\n"
                         "Built-ins with no frame          0       1\n"),
              std::string::npos)
        << table;
}

// How many arrays and strings are copied when the statement runs a thousand times in a function.
uint64_t copies_made_by(std::string_view statement, EngineOptions options) {
    Engine engine(options);
    std::string output;
    engine.set_output([&output](std::string_view text) { output += text; });
    engine.run_code(fmt::format(R"(
        namespace App;
        function with(array $list, int $i): array {{ $list[$i] = $i; return $list; }}
        function line(string $text): string {{ $text .= '.'; return $text; }}
        class Step {{ function with(array $list, int $i): array {{ $list[] = $i; return $list; }} }}
        function run(object $step) {{
            $list = [];
            $text = '';
            for ($i = 0; $i < 1000; $i++) {}
            return count($list) + strlen($text);
        }}
        echo run(new Step());)",
                                statement));
    engine.shut_down();
    EXPECT_EQ(output, "1000");
    return engine.runtime().array_copies + engine.runtime().string_copies;
}

TEST(Moves, ReplaceTheCopyInEachRound) {
    for (const char* statement : {
             "$list = with($list, $i);",
             "$list = $step->with($list, $i);",
             "$list = array_replace($list, [\"k$i\" => $i]);",
             "$text = line($text);",
             "try { $list = with($list, $i); } catch (\\Exception) { return 0; }",
         }) {
        EXPECT_LT(copies_made_by(statement, {}), 10U) << statement;
        EXPECT_GT(copies_made_by(statement, {.moves = false}), 900U) << statement;
    }
}

} // namespace
} // namespace calf
