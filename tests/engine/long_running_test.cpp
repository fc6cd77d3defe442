// What a script that runs for long must not pile up, and what it must not pay for again and again.

#include <fmt/format.h>

#include <random>
#include <string>
#include <vector>

#include "runtime/bytecode/packed_ops.h"
#include "runtime/collector/collector.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

using LongRunning = RuntimeTest;

TEST_F(LongRunning, AWorkerLoopHasTheSamePeakAtTenTimesTheRounds) {
    run(R"(
        function work(int $first, int $end) {
            $file = tempnam(sys_get_temp_dir(), 'calf');
            for ($job = $first; $job < $end; $job++) {
                file_put_contents($file, "<?php namespace App; static \$seen; return ['job number $job' => strlen('x')];");
                $state = include $file;
                $formula = eval("return function (\$x) { \$v$job = 'literal $job'; return \$x + $job; };");
                $node = new stdClass;
                $node->self = Closure::bind($formula, null, null);
                $node->cycle = $node;
                if ($formula(1) !== $job + 1) echo 'wrong';
                if ($job % 100 == 0) gc_collect_cycles();
            }
            unlink($file);
        }
        work(0, 500);)");
    const size_t peak = heap().peak();
    EXPECT_EQ(run("work(500, 5500);"), "");
    EXPECT_LT(heap().peak(), peak + peak / 10);
}

TEST_F(LongRunning, CodeOutlivesItsLoadWhileAnythingUsesIt) {
    const std::string printed = run(R"(
        function churn() { for ($i = 0; $i < 200; $i++) eval("return 'a literal of round $i';"); }
        $closure = eval('return fn() => "closure ";');
        $generator = eval('return (function () { yield "genera"; yield "tor "; })();');
        $error = eval('try { (function () { throw new Error; })(); } catch (Error $e) { return $e; }');
        eval('function declared() { return "function "; } if (true) { class Late { const NAME = "class "; } }');
        eval('churn(); echo "running ";');
        echo $generator->current();
        churn();
        echo $generator->send(0), $closure(), declared(), Late::NAME, substr($error->getTrace()[0]['function'], 0, 9);)");
    EXPECT_EQ(printed, "running generator closure function class {closure:");
}

TEST_F(LongRunning, CodeCountsAsMemory) {
    const size_t before = heap().used();
    run("eval('function big($a) {' . str_repeat('$a = $a * 3 + 1;', 10000) . '}');");
    const size_t loaded = heap().used();
    EXPECT_GT(loaded - before, 300'000U);
    EXPECT_LT(loaded - before, 30'000 * sizeof(Op));
    run("big(1);");
    EXPECT_GT(heap().used() - loaded, 1'000'000U);
}

TEST_F(LongRunning, ACollectionWalksOnlyWhatHasChanged) {
    run("$all = []; for ($i = 0; $i < 5000; $i++) $all[] = new stdClass; gc_collect_cycles();");
    const size_t walked = collector_statistics().survivors;
    EXPECT_EQ(run("for ($n = $i = 0; $i < 200; $i++) { $o = new stdClass; $o->o = $o; $o = 0; $n += "
                  "gc_collect_cycles(); }"
                  "echo $n;"),
              "200");
    EXPECT_LT(collector_statistics().survivors - walked, 100U);
}

TEST_F(LongRunning, ACycleThatSurvivedIsFoundWhicheverCountItLosesLast) {
    for (const char* holder :
         {"$held = $o;", "$held = $o->list;", "$held = &$o->list;", "$held = fn() => $o;",
          "$held = (function () use ($o) { yield; })();", "$held = [[$o->list]];"}) {
        EXPECT_EQ(run(fmt::format("$o = new stdClass; $o->list = [$o]; $weak = WeakReference::create($o); {}"
                                  "unset($o); gc_collect_cycles(); echo $weak->get() ? 'alive ' : 'lost ';"
                                  "gc_collect_cycles(); unset($held); gc_collect_cycles();"
                                  "echo $weak->get() ? 'leaked' : 'freed';",
                                  holder)),
                  "alive freed")
            << holder;
    }
}

TEST_F(LongRunning, DestructorsOfCyclesDoNotWaitForTheHeapToGrow) {
    const std::string most = run(R"(
        class Job { static $open = 0; public $self; function __construct() { $this->self = $this; self::$open++; }
                    function __destruct() { self::$open--; } }
        $live = str_repeat('x', 40 << 20);
        for ($most = $i = 0; $i < 50000; $i++) { new Job; $most = max($most, Job::$open); }
        echo $most;)");
    EXPECT_LE(std::stoi(most), 10'100);
}

TEST_F(LongRunning, GarbageIsNoReasonToRunOutOfMemory) {
    const char* code = R"(
        ini_set('memory_limit', '16M');
        $all = [];
        for ($i = 0; $i < 10; $i++) { $all[] = $o = new stdClass; $o->self = $o; $o->text = str_repeat('x', 1 << 20); }
        $all = $o = null;
        echo strlen(str_repeat('x', 12 << 20));)";
    EXPECT_EQ(run(code), "12582912");
    EXPECT_NE(run("str_repeat('x', 16 << 20);").find("Allowed memory size"), std::string::npos);
}

TEST(PackedOps, GiveBackEveryField) {
    std::mt19937 random(1);
    const auto number = [&] { return static_cast<uint32_t>(random() >> random() % 32); };
    const auto operand = [&] { return Operand{static_cast<OperandKind>(random() % 8), number() >> 3}; };
    std::vector<Op> ops(500);
    for (Op& op : ops) {
        op = {Opcode::ADD,  static_cast<uint8_t>(random()),
              operand(),    operand(),
              operand(),    operand(),
              number(),     number(),
              number() - 1, number(),
              number() - 1};
    }
    const PackedOps packed(ops);
    EXPECT_TRUE(packed.unpack() == ops);
    EXPECT_EQ(packed.head_of(7).line, ops[7].line);
}

} // namespace
} // namespace calf
