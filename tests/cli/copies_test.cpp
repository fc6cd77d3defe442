#include <fmt/format.h>

#include <random>

#include "engine/copies/size_trend.h"
#include "tests/support/command_line.h"

namespace calf {
namespace {

class Copies : public CommandLine {
protected:
    // The code starts on line 1 of a.php.
    std::string report_of(const std::string& code, const std::string& options = "--copies") const {
        save("a.php", "<?php function push(array $a, $v) { $a[] = $v; return $a; } " + code);
        return run("calf --check-leaks " + options + " a.php 2>&1 >/dev/null");
    }

    static std::string loop_of(std::string_view step) {
        return fmt::format("function run() {{ $a = $m = []; $s = '';\n"
                           "for ($i = 0; $i < 400; $i++) {{ $k = \"key $i\"; {} }} }} run();",
                           step);
    }
};

TEST_F(Copies, AQuadraticLoopIsMarkedAndFailsTheLimit) {
    constexpr std::pair<const char*, const char*> kCases[] = {
        {"$a[] = $i; $a = array_filter($a, is_int(...));", "array_filter() rebuilds `$a` (line 2)"},
        {"$a[] = new stdClass; $b = array_filter($a);", "array_filter() rebuilds `$a` (line 2)"},
        {"$a[] = $i; $a = array_map(abs(...), $a);", "array_map() rebuilds `$a`"},
        {"$a[] = $i; $a = array_unique($a);", "array_unique() rebuilds `$a`"},
        {"$a[] = $i; $a = array_reverse($a);", "array_reverse() rebuilds `$a`"},
        {"$a[] = $i; $a = array_diff($a, [-1]);", "array_diff() rebuilds `$a`"},
        {"$m[$k] = $i; $b = array_keys($m);", "array_keys() rebuilds `$m`"},
        {"$a[] = $i; $b = array_slice($a, 0, intdiv($i, 3));", "array_slice() rebuilds `$a`"},
        {"$m = array_merge([$k => 1], $m);", "array_merge() rebuilds `$m`"},
        {"$m = array_merge_recursive($m, [$k => 1]);", "array_merge_recursive() rebuilds `$m`"},
        {"$m = [$k => 1] + $m;", "`+` rebuilds `$m`"},
        {"$m = [$k => 1, ...$m];", "`...` rebuilds `$m`"},
        {"array_splice($a, intdiv($i, 2), 0, [$i]);", "array_splice() shifts the elements of `$a`"},
        {"$m[$k] = 1; array_unshift($m, $i);", "array_unshift() shifts the elements of `$m`"},
        {"$m[] = 1; $m[$k] = 2; array_shift($m);", "array_shift() shifts the elements of `$m`"},
        {"$s .= $k; $t = '<' . $s;", "concatenation rebuilds `$s`"},
        {"$s .= $k; $t = $s . '>';", "also held by `$t`"},
        {"$s .= $k; $s = str_replace('k', 'K', $s);", "str_replace() rebuilds `$s`"},
        {"$s .= $k; $t = substr($s . '.', 0, $i * 2);", "substr() rebuilds a temporary string"},
        {"$s = strtoupper($s . $k);", "strtoupper() rebuilds a temporary string (line 2)"},
        {"$s = substr_replace($s, $k, $i, 0);", "substr_replace() rebuilds `$s`"},
        {"$s = substr($s, 0, $i * 3) . $k . substr($s, $i * 3);", "rebuilds"},
    };
    for (const auto& [step, reason] : kCases) {
        const std::string report = report_of(loop_of(step), "--max-copied=100000");
        EXPECT_TRUE(has(report, "a.php:2: quadratic: ")) << step;
        EXPECT_TRUE(has(report, reason)) << step;
        EXPECT_TRUE(report.ends_with("[71]")) << step;
    }
}

TEST_F(Copies, ALinearLoopPassesTheLimit) {
    for (const char* step : {
             "$a = push($a, $i);",
             "$a = array_merge($a, [$i]); $a = array_values($a);",
             "$a = [$i, ...$a, $i]; $a = array_slice($a, 1);",
             "$a[] = $i; $a[] = $i; array_shift($a); array_splice($a, -1, 1, [0]);",
             "$m = array_replace($m, [$k => 1]) + [\"other $k\" => 2];",
             "$s = \"($s$k)\"; $s = substr($s, 1); $s = rtrim($s, ')');",
             "$s = sprintf('%s%s', $s, $k); $s = str_pad($s, strlen($s) + 2); $s = implode([$s, $k]);",
             "$a[] = range(1, 99); $last = end($a); $s .= $k; $sum = md5($s);",
         }) {
        EXPECT_EQ(report_of(loop_of(step), "--max-copied=30000"), "") << step;
    }
}

TEST_F(Copies, OneRebuildCountsOnce) {
    for (const char* call :
         {"array_reverse($a)", "array_reverse(range(1, 100))", "array_map(null, $a, $a)",
          "array_unique($a, SORT_REGULAR)", "array_filter(range(1, 100))", "strrev($s)", "strtoupper($s)",
          "ucfirst($s)", "substr_replace($s, 'y', 800, 0)", "substr(str_repeat('x', 9999), 5, 1600)"}) {
        const std::string code =
            fmt::format("$a = range(1, 100); $s = str_repeat('x', 1600); $b = {};", call);
        EXPECT_TRUE(has(report_of(code, "--copies=json"), R"("line":1,"copies":1,"bytes":1600,)")) << call;
    }
}

TEST_F(Copies, CompilingAndLinkingCountForNothing) {
    save("b.php", "<?php return new class extends ArrayObject { const NAME = 'a' . 'bc' . 'def'; function "
                  "more() {} };");
    EXPECT_EQ(report_of("require 'b.php'; get_declared_classes();"), "No arrays or strings were copied.\n");
}

TEST_F(Copies, QuadraticLinesComeFirst) {
    const std::string report = report_of("$big = array_map(abs(...), range(1, 100000));\n"
                                         "for ($a = range(1, 99); $a; $a = array_values($a)) unset($a[0]);");
    EXPECT_LT(report.find("a.php:2: quadratic: array_values()"), report.find("a.php:1: array_map()"));
    EXPECT_TRUE(report.ends_with("a.php:1: array_map() rebuilds a temporary array (line 1)\n")) << report;
}

TEST(SizeTrendTest, SizesThatOnlyVaryOrLevelOffAreNotQuadratic) {
    for (uint32_t seed = 0; seed < 100; ++seed) {
        std::mt19937 random(seed);
        SizeTrend varying;
        SizeTrend levelling;
        SizeTrend growing;
        for (size_t round = 0; round < 5000; ++round) {
            varying.add(32 + random() % 100'000);
            levelling.add(32 + std::min<size_t>(round, 200) + random() % 3);
            growing.add(random() % 2 == 0 ? 32 + round : 32 + random() % 50);
        }
        EXPECT_FALSE(varying.is_quadratic()) << seed;
        EXPECT_FALSE(levelling.is_quadratic()) << seed;
        EXPECT_TRUE(growing.is_quadratic()) << seed;
    }
}

TEST_F(Copies, AReasonNamesTheHolderAndItsLine) {
    constexpr std::pair<const char*, const char*> kCases[] = {
        {"$rows = range(1, 99); $more = push($rows, 1);\necho array_sum($rows);",
         ":1: `$rows` is read again on line 2"},
        {"class C { public $p; } $c = new C; $c->p = range(1, 99); $x = push($c->p, 1);\nmax($c->p);",
         "the property `C::$p` is read again on line 2"},
        {"$a = range(1, 99);\n$b = $a;\nforeach (range(0, 98) as $i) $b[$i] = 0;",
         ":3: also held by `$a` (line 1)"},
        {"\n$a = range(1, 9); $b = push($a, 1);",
         "held by `$a` (line 2), and too small for its copy to wait"},
        {"$a = range(1, 99); $r = &$a[0]; $b = push($a, 1);", "it holds a reference"},
        {"$a = range(1, 99);\nforeach ($a as $k => $v)\n$a[$k] = 0;", ":3: the foreach on line 2 goes on"},
        {"$a = [[[[['deep' => range(1, 9)]]]]];\n$b = $a[0][0][0][0]['deep']; $b[] = 1;",
         "held by `$a[0][0][0][0][\"deep\"]` (line 1)"},
        {"$a = range(1, 9);\n$f = fn() => $a;\n$a[] = 1;", "held by $a in $f (line 2)"},
        {"function f() { static $kept;\nreturn $kept = range(1, 9); }\n$a = f(); $a[] = 1;",
         "$kept in f() (line 1)"},
        {"class C {\nstatic $all; } C::$all = range(1, 9);\n$a = C::$all; $a[] = 1;", "`C::$all` (line 2)"},
        {"class C {\npublic $p = [1]; } $c = new C;\n$c->p[] = 1;", "the default of C::$p (line 2)"},
        {"function f() {\n$a = [1, 2];\n$a[] = 3; } f();", ":3: also held by a literal (line 2)"},
        {"function g() { $own = range(1, 9); yield $own; }\n$g = g();\n$a = $g->current(); $a[] = 1;",
         "something inside $g (line 2)"},
        {"$a = range(1, 9); register_shutdown_function(\nfunction () use ($a) {});\n$a[] = 1;",
         "$a in Closure#1 (line 2)"},
        {"function f() { $GLOBALS['a'][] = 1; } $a = range(1, 9);\npush($a,\nf());", "not finished (line 2)"},
    };
    for (const auto& [code, reason] : kCases) {
        EXPECT_TRUE(has(report_of(code), reason)) << code;
    }
}

TEST_F(Copies, TheFixSuitsTheClass) {
    const auto fix_for = [this](const std::string& members) {
        const std::string report =
            report_of(fmt::format("class Bag {{ {} function sum() {{ return array_sum($this->items); }} }}"
                                  "$old = new Bag(range(1, 999)); $new = $old->with(1); $old->sum();",
                                  members));
        return report.substr(report.find("fix: "));
    };
    const std::string for_immutable =
        "fix: read the old object before this point, and from then on only the new one\n";
    const std::string rebuilding = "function with($x) { return new Bag(push($this->items, $x)); }";
    EXPECT_EQ(fix_for("function __construct(public readonly array $items) {}" + rebuilding), for_immutable);
    EXPECT_EQ(fix_for("function __construct(private array $items) {}" + rebuilding), for_immutable);
    EXPECT_EQ(fix_for("function __construct(public array $items) {}"
                      "function with($x) { $copy = clone $this; $copy->items[] = $x; return $copy; }"),
              for_immutable);
    EXPECT_EQ(
        fix_for("function __construct(private array $items) {} function clear() { $this->items = []; }" +
                rebuilding),
        "fix: change the property itself, or assign the result to it\n");
}

TEST_F(Copies, TheJsonKeepsItsFieldsAndEscapesPathsInReasons) {
    save("q\"\x1B.php", "<?php $kept = range(1, 9); require 'b.php';");
    save("b.php", "<?php $a = $GLOBALS['kept']; $a[] = 1;");
    save("read.php", "<?php $site = json_decode(fgets(STDIN), true, flags: JSON_THROW_ON_ERROR)['sites'][0];"
                     "echo implode(' ', array_keys($site)), ' ', basename(strtok($site['reason'], ')'));");
    EXPECT_EQ(run("calf --copies=json q*.php 2>&1 | calf read.php"),
              "file line copies bytes reason fix quadratic q\"\x1B.php");
    EXPECT_FALSE(has(run("calf --copies q*.php"), "\x1B"));
}

} // namespace
} // namespace calf
