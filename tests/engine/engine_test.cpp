#include <string>

#include "runtime/execution/symbol_table.h"
#include "tests/support/harness.h"
#include "tests/support/process.h"

namespace calf {
namespace {

using Leaks = RuntimeTest;

ProcessResult calf(const std::string& arguments) {
    return run_command(shell_quoted(CALF_PROGRAM) + " " + arguments);
}

ProcessResult calf_on_input(const std::string& printf_format) {
    return run_command("printf " + shell_quoted(printf_format) + " | " + shell_quoted(CALF_PROGRAM));
}

TEST_F(Leaks, ACycleIsNoLeak) {
    run("$a = new stdClass; $a->self = $a; $b = [&$b]; function f() { static $s = []; $s[] = new stdClass; } "
        "f();");
    engine.shut_down();
    EXPECT_EQ(engine.find_leaks(), "");
}

TEST_F(Leaks, APlantedCountIsReported) {
    run("class Lost {} $lost = new Lost;");
    const HeapCell& lost = runtime().globals->find(*String::make("lost"))->as_cell();
    lost.retain();
    engine.shut_down();
    EXPECT_EQ(engine.find_leaks(),
              "32 bytes of refcounted values leaked\n  object(Lost)#1 with refcount 1\n");
    lost.release();
}

TEST_F(Leaks, APlantedStringIsReported) {
    const StringRef kept = String::make("still held when the engine ends");
    engine.shut_down();
    EXPECT_EQ(engine.find_leaks(), "64 bytes of refcounted values leaked\n");
}

TEST(Engines, ShareNothing) {
    std::string output;
    Engine first;
    Engine second;
    for (Engine* engine : {&first, &second}) {
        engine->set_output([&output](std::string_view text) { output += text; });
    }
    first.run_code("function who() { return 'first'; } $n = 1;");
    second.run_code("function who() { return 'second'; } $n = 2;");
    first.run_code("echo who(), $n;");
    second.run_code("echo who(), $n;");
    first.shut_down();
    second.shut_down();
    EXPECT_EQ(output, "first1second2");
}

TEST(CommandLine, PassesArgumentsAndSettings) {
    const ProcessResult run =
        calf(R"(-d precision=3 -r 'echo $argc, implode(",", $argv), M_PI;' -- -x 'two words')");
    EXPECT_EQ(run.output, "3Standard input code,-x,two words3.14");
    EXPECT_EQ(run.status, 0);
}

TEST(CommandLine, ExitsWithTheScriptsStatus) {
    EXPECT_EQ(calf("-r 'exit(3);'").status, 3);
}

TEST(CommandLine, AFatalErrorKeepsEarlierOutputAndExitsWith255) {
    const ProcessResult run = calf(R"(-r 'echo "before"; throw new Exception("no");')");
    EXPECT_EQ(run.output,
              "before\nFatal error: Uncaught Exception: no in Command line code:1\nStack trace:\n#0 {main}\n"
              "  thrown in Command line code on line 1\n");
    EXPECT_EQ(run.status, 255);
}

TEST(CommandLine, ASyntaxErrorNamesItsLine) {
    const ProcessResult run = calf_on_input("<?php\necho 1;\necho );");
    EXPECT_EQ(run.output, "\nParse error: Unmatched ')' in Standard input code on line 3\n");
    EXPECT_EQ(run.status, 255);
}

TEST(CommandLine, RunsAScriptSavedWithAByteOrderMarkAndCrlf) {
    EXPECT_EQ(calf_on_input("\\357\\273\\277<?php\r\ndeclare(strict_types=1);\r\necho __LINE__;").output,
              "3");
}

TEST(CommandLine, RefusesAMissingFileAndAnUnknownFlag) {
    const ProcessResult missing = calf("no-such-file.php");
    EXPECT_EQ(missing.output, "Could not open input file: no-such-file.php\n");
    EXPECT_EQ(missing.status, 1);
    const ProcessResult unknown = calf("--frobnicate 2>&1");
    EXPECT_NE(unknown.output.find("unknown option '--frobnicate'"), std::string::npos);
    EXPECT_EQ(unknown.status, 1);
}

TEST(CommandLine, DumpsMovesAndRunsNothing) {
    const std::string code =
        R"( -r 'function f() { $a = range(1, 2); return array_merge($a, [3]); } echo 6 * 7, "!";')";
    const std::string listing = calf("--dump" + code).output;
    EXPECT_NE(listing.find("f: ; before the optimizer"), std::string::npos);
    EXPECT_NE(listing.find("(move)"), std::string::npos);
    EXPECT_NE(listing.find("LIVE RANGES:"), std::string::npos);
    EXPECT_EQ(listing.find("42!"), std::string::npos);
    EXPECT_EQ(calf("--dump -O0" + code).output.find("(move)"), std::string::npos);
}

} // namespace
} // namespace calf
