// Which calls are inlined. That they then behave as real ones is for tests/scripts/optimizer/hot_calls.php.
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "tests/support/harness.h"

namespace calf {
namespace {

constexpr std::string_view kDeclarations = R"(
    function clamp(int $n, int $most = 9): int { if ($n < 0) return 0; return $n > $most ? $most : $n; }
    function mix($n) { $high = $n >> 4; $low = abs($n & 15); return $high ^ $low; }
    function checked(int $n) { if ($n < 0) throw new RangeException("$n"); return $n; }
    function triangle(int $n) { for ($sum = 0; $n > 995; $n--) $sum += $n; return $sum; }
    function label(int $n) { return strlen(dechex($n)); }
    function bump(&$n) { return $n + 1; }
    class Cell {
        public function __construct(protected int $value = 1) {}
        public function get() { return $this->value; }
        public static function zero() { return 0; }
    }
    class Twin extends Cell { public function get() { return $this->value * 2; } }
)";

int count_inlined(std::string_view expression, int rounds = 1000, EngineOptions options = {}) {
    Engine engine(options);
    engine.run_code(fmt::format(R"({}
        function run(array $cells) {{
            for ($i = $sum = 0; $i < {}; $i++) $sum += {};
        }}
        run([new Cell(), new Twin()]);)",
                                kDeclarations, rounds, expression));
    constexpr std::string_view kRow = "Calls inlined                    0";
    const std::string table = engine.describe_calls();
    return std::stoi(table.substr(table.find(kRow) + kRow.size()));
}

TEST(Inlining, TakesBodiesWithBranchesLocalsAndRarePaths) {
    EXPECT_EQ(count_inlined("clamp($i)"), 1);
    EXPECT_EQ(count_inlined("mix($i)"), 1);
    EXPECT_EQ(count_inlined("checked($i)"), 1);
    EXPECT_EQ(count_inlined("clamp(mix($i), checked($i))"), 3);
}

TEST(Inlining, TakesMethodsThatTheSiteAlwaysFinds) {
    EXPECT_EQ(count_inlined("$cells[1]->get()"), 1);
    EXPECT_EQ(count_inlined("Cell::zero()"), 1);
    EXPECT_EQ(count_inlined("(new Cell($i))->get()"), 2);
    EXPECT_EQ(count_inlined("$cells[$i % 2]->get()"), 0);
}

TEST(Inlining, LeavesLoopsCallsAndReferences) {
    EXPECT_EQ(count_inlined("triangle($i)"), 0);
    EXPECT_EQ(count_inlined("label($i)"), 0);
    EXPECT_EQ(count_inlined("bump($i)", 2000), 0);
}

TEST(Inlining, WaitsUntilACallIsHot) {
    EXPECT_EQ(count_inlined("clamp($i)", 100), 0);
    EXPECT_EQ(count_inlined("clamp($i)", 1, {.stresses_inlining = true}), 1 + 2); // And the constructors.
}

} // namespace
} // namespace calf
