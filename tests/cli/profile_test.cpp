#include <map>
#include <regex>
#include <sstream>

#include "engine/profile/profile_text.h"
#include "engine/profile/profiler.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

// Each part prints the time that it took by the script's own clock, so a busy machine changes no expectation.
constexpr const char* kKnownSplit = R"(<?php
function spin(int $ms) { for ($end = hrtime(true) + $ms * 1e6; hrtime(true) < $end;) for ($i = 0; $i < 999; $i++); }
function plain() { spin(200); }
function steps() { for ($i = 0; $i < 10; $i++) { spin(10); yield $i; } }
function delegating() { yield from steps(); }
function generating() { foreach (delegating() as $step); }
function task() { while (true) { spin(10); Fiber::suspend(); } }
function switching() { $fiber = new Fiber(task(...)); $fiber->start(); for ($i = 1; $i < 10; $i++) $fiber->resume(); }
function sleeping() { usleep(100_000); }
foreach (['plain', 'generating', 'switching', 'sleeping'] as $part) {
    $start = hrtime(true);
    $part();
    echo $part, ' ', intdiv(hrtime(true) - $start, 1000), "\n";
}
)";

// From lines that end in a number.
std::map<std::string, double> numbers_in(const std::string& text) {
    std::map<std::string, double> numbers;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        numbers[line.substr(0, line.rfind(' '))] = std::stod(line.substr(line.rfind(' ')));
    }
    return numbers;
}

double sum_with(const std::map<std::string, double>& numbers, const std::string& part) {
    double sum = 0;
    for (const auto& [name, number] : numbers) {
        if (name.find(part) != std::string::npos) sum += number;
    }
    return sum;
}

class Profiling : public CommandLine {
protected:
    std::map<std::string, double> stacks_of(const std::string& code) const {
        save("a.php", code);
        EXPECT_EQ(run("calf --profile=a.folded a.php"), "");
        return numbers_in(run("cat a.folded"));
    }
};

TEST_F(Profiling, TheSharesAreThoseThatTheScriptMeasures) {
    save("a.php", kKnownSplit);
    const auto microseconds = numbers_in(run("calf --profile=a.folded a.php"));
    const auto samples = numbers_in(run("cat a.folded"));
    const std::map<std::string, std::string> stacks = {
        {"plain", "a.php;plain;spin"},
        {"generating", "a.php;generating;delegating;steps;spin"},
        {"switching", ";task;spin"},
        {"sleeping", "a.php;sleeping;usleep"}};
    double in_parts = 0;
    for (const auto& [part, stack] : stacks) {
        in_parts += sum_with(samples, "a.php;" + part);
    }
    for (const auto& [part, stack] : stacks) {
        const double share = sum_with(samples, "a.php;" + part) / in_parts;
        EXPECT_NEAR(share, microseconds.at(part) / sum_with(microseconds, ""), 0.03) << part;
        EXPECT_GT(sum_with(samples, stack), sum_with(samples, "a.php;" + part) / 2) << part;
    }
    EXPECT_GT(sum_with(samples, "a.php;switching;Fiber::resume;task"), 0);
}

TEST_F(Profiling, TheTablesHaveFunctionsAndLinesWithSelfAndTotalTime) {
    save("a.php",
         "<?php\r\nfunction nap() {\r\n\tusleep(200000); // here\r\n}\r\nnap(); echo 'out'; exit(3);");
    EXPECT_EQ(run("calf --profile a.php 2>report"), "out[3]");
    const std::string report = run("cat report");
    const std::string most = R"(\d{3,} ms +([5-9]\d|100)\.\d%)";
    const std::string little = R"(\d+ ms +[1-4]?\d\.\d%)";
    for (const std::string& row :
         {most + " +" + most + R"(  usleep  \(built in\))", little + " +" + most + "  nap  a.php:2",
          most + " +" + most + R"(  a.php:3  usleep\(200000\); // here)",
          little + " +" + most + "  a.php:5  nap"}) {
        EXPECT_TRUE(std::regex_search(report, std::regex(" " + row))) << row << " in " << report;
    }
}

TEST_F(Profiling, AnInlinedCalleeHasItsOwnTime) {
    save("a.php", R"(<?php
        function mix(int $x) { return (((($x * $x % 1009) * $x % 1013) * $x % 1019) * $x % 1021) * $x % 1031; }
        function run() { for ($end = hrtime(true) + 3e8; hrtime(true) < $end;) for ($i = 0; $i < 9999; $i++) $x = mix($i); }
        run();)");
    EXPECT_TRUE(std::regex_search(run("calf --call-stats --profile=a.folded a.php"),
                                  std::regex("Calls inlined +0 +1")));
    const auto samples = numbers_in(run("cat a.folded"));
    EXPECT_GT(sum_with(samples, "a.php;run;mix"), sum_with(samples, "a.php;run") / 4);
}

TEST_F(Profiling, ADeepRecursionKeepsBothEndsOfItsStack) {
    const auto samples = stacks_of("<?php function dive($n) { $n ? dive($n - 1) : usleep(50000); }"
                                   "function start() { dive(20000); } start();");
    EXPECT_GT(sum_with(samples, "dive;usleep"), 0);
    EXPECT_GT(sum_with(samples, "a.php;start;dive;"), 0);
    EXPECT_GT(sum_with(samples, "dive;{more calls};dive"), 0);
}

TEST_F(Profiling, WaitsAreNotCutShortAndAChildMakesNoReport) {
    save("a.php", R"(<?php
        $pair = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
        $read = [$pair[0]];
        $none = null;
        var_dump(stream_select($read, $none, $none, 0, 20000), shell_exec('sleep 0.02; echo late'), usleep(9000));
        if (pcntl_fork() == 0) exit;
        pcntl_wait($status);)");
    EXPECT_EQ(run("calf --profile a.php 2>report; grep -c ^Profile report"),
              "int(0)\nstring(5) \"late\n\"\nNULL\n1\n");
}

TEST_F(Profiling, SqliteWaitsForALockAsLongAsItWasAsked) {
    save("a.php", R"(<?php
        $owner = new PDO('sqlite:a.db');
        $owner->exec('BEGIN EXCLUSIVE');
        $other = new PDO('sqlite:a.db');
        $other->exec('PRAGMA busy_timeout = 200');
        $start = hrtime(true);
        try { $other->exec('CREATE TABLE t (x)'); } catch (PDOException) { var_dump(hrtime(true) - $start >= 2e8); })");
    EXPECT_EQ(run("calf --profile=a.folded a.php"), "bool(true)\n");
}

TEST_F(Profiling, ThePageStandsAloneAndKeepsTextAsText) {
    save("<i>\"&'.php", "<?php $a = range(1, 1000); chdir('/');\n"
                        "for ($i = 0; $i < 99; $i++) { $a[] = $i; $b = array_reverse($a); }\n"
                        "usleep(20000); // </td><script>alert(1)</script> \xFF\x1B");
    EXPECT_EQ(run("calf --profile=a.html '<'*.php"), "");
    const std::string page = run("cat a.html");
    for (const char* text : {"<title>Profile of &#60;i&#62;&#34;&#38;&#39;.php</title>", ">usleep</label>",
                             "// &#60;/td&#62;&#60;script&#62;alert(1)&#60;/script&#62; \uFFFD\uFFFD</td>",
                             "<mark>quadratic</mark> 1.7 MB</td><td class=\"faint\">2</td>"}) {
        EXPECT_TRUE(has(page, text));
    }
    for (const char* markup : {"<script", "<i>", "<link", "src=", "url(", "http:", "https:"}) {
        EXPECT_FALSE(has(page, markup)) << markup;
    }
}

TEST_F(Profiling, AFatalErrorOrControlCStillGivesAReport) {
    const std::string report = run("calf --profile -r 'usleep(9000); nothing();'");
    EXPECT_TRUE(has(report, "Command line code:1  usleep(9000); nothing();\n"));
    EXPECT_TRUE(report.ends_with("[255]"));

    Terminal terminal(in_folder("exec calf --profile -r 'usleep(9000); echo 6 * 7; while (true);'"));
    terminal.read_until("42");
    terminal.type("\x03");
    terminal.read_until("usleep  (built in)");
    EXPECT_EQ(terminal.wait(), 130);
}

TEST_F(Profiling, ABadFileIsRefusedBeforeTheRun) {
    EXPECT_EQ(run("calf --profile=a.php -r 'echo 1;'"),
              "calf: --profile= takes a file that ends in .html or .folded, not 'a.php'\n[1]");
    EXPECT_EQ(run("calf --profile=none/a.html -r 'echo 1;'"),
              "calf: cannot write the profile to none/a.html: No such file or directory\n[1]");
    EXPECT_EQ(run("calf --profile -a"), "calf: --profile needs a script to run; the REPL has :profile\n[1]");
    EXPECT_EQ(run("ln -s /dev/full full.html; calf --profile=full.html -r 'echo 1;'"),
              "1calf: cannot write the profile to /dev/full: No space left on device\n[255]");
}

using DenseSampling = RuntimeTest;

TEST_F(DenseSampling, ASignalMayComeAtAnyMoment) {
    Profile profile(std::chrono::microseconds(100));
    {
        const Profiler profiler(profile);
        EXPECT_EQ(run(R"(
            #[Attribute] class Mark { function __construct() { usleep(1); } }
            #[Mark] class Noisy { function __destruct() { array_map(fn($x) => $x, [1, 2]); } }
            function inner() { try { yield new Noisy; Fiber::suspend(); yield 2; } finally { new Noisy; } }
            function outer() { yield from inner(); throw new Exception; }
            for ($sum = 0, $i = 0; $i < 2000; $i++) {
                $fiber = new Fiber(function () { try { foreach (outer() as $value); } catch (Exception) {} });
                $fiber->start();
                if ($i % 2) $fiber->resume();
                $sum += call_user_func(eval("return fn() => $i;"));
                new ReflectionClass('Noisy')->getAttributes()[0]->newInstance();
            }
            echo $sum;)"),
                  "1999000");
    }
    const auto samples = numbers_in(fold_stacks(profile));
    EXPECT_EQ(sum_with(samples, ""), profile.ticks());
    EXPECT_GT(sum_with(samples, ";outer;inner"), 0);
    EXPECT_GT(sum_with(samples, "{compiling}"), 0);
}

} // namespace
} // namespace calf
