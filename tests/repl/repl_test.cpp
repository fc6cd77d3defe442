#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "repl/session/session.h"
#include "tests/support/command_line.h"

namespace calf {
namespace {

using Words = std::vector<std::string>;

class SessionTest : public testing::Test {
protected:
    ~SessionTest() override {
        session.shut_down();
        EXPECT_EQ(engine.find_leaks(), "");
    }

    // What the last entry printed.
    std::string run(std::initializer_list<std::string> entries) {
        for (const std::string& entry : entries) {
            output.clear();
            EXPECT_EQ(session.run(entry), Session::Next::Continue) << entry;
        }
        return output;
    }
    std::string run(const std::string& entry) { return run({entry}); }

    Words complete(const std::string& text) { return session.complete(text).words; }

    std::string output;
    Console console{[this](std::string_view text) { return output.append(text), true; }, false};
    Engine engine;
    EntryHistory history;
    Session session{engine, console, history};
};

constexpr const char* kPush = "function push(array $list, $value) { $list[] = $value; return $list; }";
constexpr const char* kPushOrThrow = "function step($list, $i, $last) { $list[] = $i; if ($i == $last) throw "
                                     "new Exception('no'); return $list; }";

TEST(EntryShapeTest, TheParserDecidesWhetherMoreMustFollow) {
    for (const char* code : {"1 +",
                             "foo(1,",
                             "function f() {",
                             "function f()",
                             "'a",
                             "\"a",
                             "\"{$a",
                             "/* a",
                             "<<<A\n b",
                             "<<<'A'",
                             "if ($a)",
                             "while (1) // loop",
                             "if ($a) {} else",
                             "do {}",
                             "try {}",
                             "if ($a):",
                             "#[A]",
                             "$a->",
                             "match (1) { 1 => {",
                             ":time f("}) {
        EXPECT_EQ(shape_of_entry(code), EntryShape::Incomplete) << code;
    }
    for (const char* code :
         {"1", "$a = '{'", "1 // (", "<<<A\n b\n A", "namespace A", "do {} while (0)", "<?php 1"}) {
        EXPECT_EQ(shape_of_entry(code), EntryShape::Unended) << code;
    }
    for (const char* code : {"1 2", "foo(1 2", "}", "(]", "else {", "1 'a'", "089"}) {
        EXPECT_EQ(shape_of_entry(code), EntryShape::Invalid) << code;
    }
    EXPECT_EQ(shape_of_entry("if (1) {}"), EntryShape::Branching);
    EXPECT_EQ(shape_of_entry("if (1) {} else {}"), EntryShape::Complete);
}

TEST_F(SessionTest, PrintsTheValueOfTheLastExpression) {
    EXPECT_EQ(run("1 + 1"), "= 2\n");
    EXPECT_EQ(run("$a = 1; $a / 2; // half"), "= 0.5\n");
    EXPECT_EQ(run("if ($a) {} -2.0"), "= -2.0\n");
    EXPECT_EQ(run("\"{$a};}\" . match (1) { 1 => 'x' } . 'y'"), "= \"1;}xy\"\n");
    EXPECT_EQ(run("echo 'no line break'"), "no line break\n");
    EXPECT_EQ(run("$_"), "= \"1;}xy\"\n");
}

TEST_F(SessionTest, PrintsEveryKindOfValue) {
    EXPECT_EQ(run("[null, true, ['a' => 1, 5 => []], NAN]"), "= [null, true, [\"a\" => 1, 5 => []], NAN]\n");
    EXPECT_EQ(run(R"("é\e[2J\xFF\u{202E}\$\n")"), R"(= "é\e[2J\xFF\u{202E}\$\n")"
                                                  "\n");
    EXPECT_EQ(run("class P { public $x = 1; private $y; } new P"), "= P#1 {x: 1, private y: null}\n");
    EXPECT_EQ(run("enum Suit { case Hearts; } Suit::Hearts"), "= Suit::Hearts\n");
    EXPECT_TRUE(has(run("fn(int $n = 1): int => $n"), " (int $n = 1): int\n"));
    EXPECT_EQ(run("['key' => str_repeat('a', 40), 'other' => str_repeat('b', 40)]"),
              "= [\n  \"key\" => \"" + std::string(40, 'a') + "\",\n  \"other\" => \"" +
                  std::string(40, 'b') + "\",\n]\n");
}

TEST_F(SessionTest, CutsHugeAndCyclicValuesShort) {
    EXPECT_TRUE(has(run("range(1, 100000)"), "... 99900 more"));
    EXPECT_TRUE(has(run("str_repeat('é', 5000)"), "é\"... (10000 bytes)"));
    EXPECT_EQ(run("$o = new stdClass; $o->self = $o"), "= stdClass#1 {self: stdClass#1 *RECURSION*}\n");
    EXPECT_TRUE(has(run("$a = [1]; $a[] = &$a; $a"), "*RECURSION*"));
    EXPECT_LT(run("$t = [1]; for ($i = 0; $i < 60; $i++) $t = [$t, $t, $t]; $t").size(), 20000U);
}

TEST_F(SessionTest, ReportsErrorsAndKeepsTheVariables) {
    run("$kept = 7");
    EXPECT_TRUE(has(run("$x = 1 +* 2"), "1 | $x = 1 +* 2\n      |         ^\n"));
    EXPECT_EQ(run("$nothing"), "Warning: Undefined variable $nothing\n= null\n");
    EXPECT_EQ(run("throw new Exception('a', 0, new Error('b'))"),
              "Uncaught Exception: a\nCaused by Error: b\n");
    EXPECT_EQ(run("$_e->getMessage()"), "= \"a\"\n");
    EXPECT_TRUE(has(run("strlne('a')"), "did you mean strlen()?"));
    EXPECT_TRUE(
        has(run("class A implements Countable {}"), "Fatal error: Class A contains 1 abstract method"));
    EXPECT_EQ(run("class A {} get_class(new A)"), "= \"A\"\n");
    EXPECT_EQ(run("error_reporting(0); trigger_error('stop', E_USER_ERROR)"), "Fatal error: stop\n");
    EXPECT_EQ(run("class D { function __destruct() { echo 'gone'; } } new D; $kept"), "gone\n= 7\n");
    EXPECT_EQ(session.shut_down(), 0);
}

TEST_F(SessionTest, SurvivesTheMemoryLimitAgainAndAgain) {
    run({"ini_set('memory_limit', '4M')", "function deeper() { deeper(); }", "$all = []"});
    EXPECT_TRUE(has(run("deeper()"), "Allowed memory size of 4194304 bytes exhausted"));
    EXPECT_TRUE(has(run("while (true) $all[] = str_repeat('x', 50000)"), "Allowed memory size of 4194304"));
    EXPECT_EQ(run("count($all) > 50"), "= true\n");
    EXPECT_TRUE(has(run({"unset($all)", "str_repeat('x', 5000000)"}), "Allowed memory size of 4194304"));
}

TEST_F(SessionTest, GoesOnWhenCodeHasTakenItsAllowance) {
    run("ini_set('memory_limit', '2M')");
    EXPECT_TRUE(has(run("for ($i = 0;; $i++) eval(\"function f$i() {}\")"), "Allowed memory size"));
    EXPECT_EQ(run("function_exists('f500')"), "= true\n");
}

TEST_F(SessionTest, ShowsAFatalErrorOfALaterTimedRun) {
    EXPECT_TRUE(has(run(":time class Once {}"), "Cannot redeclare class Once"));
}

TEST_F(SessionTest, TheMemoryLimitLosesNoValue) {
    run({"ini_set('memory_limit', '4M')", "$part = range(1, 9000)", "$a = [0]", "$o = (object) ['a' => [0]]",
         "$text = str_repeat('x', 50000)", "$s = 's'"});
    EXPECT_TRUE(has(run("while (true) $a = array_merge($a, $part)"), "Allowed memory"));
    EXPECT_EQ(run("$n = count($a); unset($a); $n > 9000"), "= true\n");
    EXPECT_TRUE(has(run("while (true) $o->a = [...$o->a, ...$part]"), "Allowed memory"));
    EXPECT_EQ(run("$n = count($o->a); unset($o); $n > 9000"), "= true\n");
    EXPECT_TRUE(has(run("while (true) $s = $s . $text"), "Allowed memory"));
    EXPECT_EQ(run("$s[0]"), "= \"s\"\n");
}

TEST_F(SessionTest, AFailedCallLeavesItsArgumentAsItWas) {
    run({kPushOrThrow, "$a = range(1, 3)", "$g = ['k' => range(1, 2)]"});
    EXPECT_EQ(run({"$a = step($a, 4, 4)", "$a"}), "= [1, 2, 3]\n");
    EXPECT_EQ(run({"for ($i = 4; ; $i++) $a = step($a, $i, 6)", "$a"}), "= [1, 2, 3, 4, 5]\n");
    EXPECT_EQ(run({"for ($i = 3; ; $i++) $g['k'] = step($g['k'], $i, 5)", "$g"}),
              "= [\"k\" => [1, 2, 3, 4]]\n");
    EXPECT_EQ(run({"$a[] = 6; $b = $a; $b = step($b, 0, 0); $a = 0", "count($a) . count($b)"}), "= \"66\"\n");
    EXPECT_EQ(run({"function drain($list) { return []; }", "$a[] = 7; $a = drain($a); 1 % 0", "$a"}),
              "= []\n");
}

TEST_F(SessionTest, ALongLoopThatFailsKeepsAllThatItDid) {
    run({kPushOrThrow, "$a = range(1, 300000)", "for ($i = 0; ; $i++) $a = step($a, $i, 50)"});
    EXPECT_EQ(run("count($a)"), "= 300050\n");
}

TEST_F(SessionTest, AHolderGoesByItsOwnNameRatherThanTheLastResult) {
    EXPECT_EQ(run({"$a = range(1, 4)", "$b = ['rows' => $a]", ":refs $a"}),
              "array of 4 elements, refcount 2\n  $a\n  $b[\"rows\"]\n");
}

TEST_F(SessionTest, ShowsInPlaceUpdatesAndExplainsCopies) {
    run({kPush, "$a = range(1, 300)"});
    EXPECT_TRUE(has(run({"$a = push($a, 1)", ":copies"}), "No arrays or strings were copied"));
    EXPECT_TRUE(has(run(":copies for ($i = 0; $i < 100; $i++) $a = push($a, $i)"), "No arrays"));
    EXPECT_TRUE(has(run({"$b = $a; $a[] = 1; max($b)", ":copies"}), "`$b` is read again on line 1"));
    EXPECT_TRUE(has(run({"[[$a]]", "$a[0] = 1", ":copies"}), "No arrays"));
    EXPECT_TRUE(has(run({"$big = range(1, 70000)", "$big[0] = 1", ":copies"}), "No arrays"));
    EXPECT_TRUE(
        has(run(":time $a = push($a, 1); if (count($a) > 500) break"), " a run, 99 runs, 0 copies\n"));
    EXPECT_TRUE(
        has(run(":time $b = push($a, 1); max($a); if (++$i == 105) break"), " a run, 5 runs, 5 copies ("));
}

TEST_F(SessionTest, TheLastResultNeitherChangesNorKeepsAnUnsetObject) {
    EXPECT_EQ(run({"$a = range(1, 2)", "foreach ([3] as $a[]);", "$_"}), "= [1, 2]\n");
    EXPECT_EQ(run({"class D { function __destruct() { echo 'gone'; } }", "$d = new D", "unset($d)"}),
              "gone\n");
    EXPECT_EQ(run({"$big = range(1, 70000)", "echo 1", "count($_)"}), "= 70000\n");
}

TEST_F(SessionTest, EveryEarlierCallerSeesARedefinedFunction) {
    run({"function f($x) { return 1; }", "function g() { $x = 5; return f($x) . $x; }",
         "class C { function m() { return f(0) + 1; } }", "$c = fn() => array_map('f', [0])[0]",
         "function all() { while (true) yield f(0); }", "$all = all()"});
    EXPECT_EQ(run("[g(), g(), (new C)->m(), $c(), $all->current()]"), "= [\"15\", \"15\", 2, 1, 1]\n");
    run("function f($x) { return 2.5; }");
    EXPECT_EQ(run("[g(), (new C)->m(), $c(), $all->send(0)]"), "= [\"2.55\", 3.5, 2.5, 2.5]\n");
    EXPECT_EQ(run({"function f(&$x) { $x = 'r'; }", "g()"}), "= \"r\"\n");
    EXPECT_TRUE(has(run("function strlen() {}"), "Cannot redeclare function strlen()"));
}

TEST_F(SessionTest, NamespaceImportsAndStrictTypesPersist) {
    EXPECT_EQ(run({"namespace App", "function size() { return strlen('abc'); }", "size()"}), "= 3\n");
    EXPECT_EQ(run({"function strlen($text) { return __NAMESPACE__; }", "size()"}), "= \"App\"\n");
    EXPECT_EQ(run({"use ArrayObject as Bag, Lib\\Sub", "[Bag::class, Sub\\A::class]"}),
              R"(= ["ArrayObject", "Lib\\Sub\\A"])"
              "\n");
    EXPECT_EQ(run({"use stdClass as Bag", "use function strrev as flip", "flip(Bag::class)"}),
              "= \"ssalCdts\"\n");
    EXPECT_TRUE(has(run({"declare(strict_types=1)", "flip(1)"}), "TypeError"));
    EXPECT_EQ(run({"namespace {}", "Bag::class"}), "= \"Bag\"\n");
}

TEST_F(SessionTest, DescribesVariablesAndDeclarations) {
    run({"$n = 1", "$list = range(1, 9)",
         "final class P { const A = 1; public ?int $x; static function m(&$a) {} }"});
    EXPECT_EQ(run(":vars"), "$n = 1\n$list = [1, 2, 3, 4, 5, ... 4 more]\n");
    EXPECT_EQ(run(":doc str_repeat"), "function str_repeat(string $string, int $times): string\n");
    EXPECT_EQ(run(":doc P"), "final class P {\n    public const A = 1;\n    public ?int $x;\n"
                             "    public static function m(&$a);\n}\ndeclared in repl#3 on line 1\n");
    EXPECT_EQ(run(":doc ArrayObject::count()"), "public function count(): int\n");
    EXPECT_EQ(run(":doc E_NOTICE"), "const E_NOTICE = 8\n");
    EXPECT_TRUE(has(run(":doc strlne"), "did you mean strlen?"));
    EXPECT_EQ(run(":doc"), "Usage: :doc NAME\n");
    EXPECT_EQ(run(":nope"), "Unknown command :nope; :help lists them\n");
    EXPECT_TRUE(has(run(":help"), ":refs $x"));
}

TEST_F(SessionTest, DumpsWithoutRunningOrDeclaring) {
    EXPECT_TRUE(has(run(":dump function f($a) { return $a + 1; } $x = 1"), "f: ; after the optimizer"));
    EXPECT_EQ(run("function_exists('f') || isset($x)"), "= false\n");
    EXPECT_TRUE(has(run({kPush, ":dump push"}), "ASSIGN_DIM"));
}

TEST_F(SessionTest, NamesWhoSharesAValue) {
    run({"$a = range(1, 3)", "$b = ['k' => $a]", "$o = new stdClass", "$o->p = $a", "$f = fn() => $a",
         "$r = &$a"});
    EXPECT_EQ(run(":refs $a"),
              "reference, refcount 2\n  $a\n  $r\n"
              "array of 3 elements, refcount 5\n  $a\n  $_\n  $b[\"k\"]\n  $o->p\n  $a in $f\n");
    EXPECT_EQ(run(":refs $b['k'][0]"), "int, not refcounted\n");
    EXPECT_TRUE(has(run(":refs $none"), "is not a variable"));
}

TEST_F(SessionTest, CompletesEveryKindOfName) {
    run({"class Point { const ORIGIN = 0; public $next; private $secret; static $count; function norm() {} }",
         "$point = new Point; $point->next = [new ArrayObject]", "function pounce() {}"});
    EXPECT_EQ(complete("1 + $po"), Words{"$point"});
    EXPECT_EQ(complete("poun"), Words{"pounce("});
    EXPECT_EQ(complete("str_rep"), (Words{"str_repeat(", "str_replace("}));
    EXPECT_EQ(complete("new po"), Words{"Point"});
    EXPECT_EQ(complete("PHP_EO"), Words{"PHP_EOL"});
    EXPECT_EQ(complete("f($point->"), (Words{"next", "norm("}));
    EXPECT_EQ(complete("$point->next[0]?->getArr"), Words{"getArrayCopy("});
    EXPECT_EQ(complete("Point::"), (Words{"$count", "ORIGIN", "class"}));
    EXPECT_EQ(complete(":re"), (Words{":refs ", ":reset"}));
    EXPECT_EQ(complete(":load " CALF_SOURCE_ROOT "/tests/rep"), Words{"repl/"});
}

std::string random_entry(std::mt19937& random) {
    const Words statements = {"$a = step($a, $n++ % 5, 3);",
                              "$b = step($a, $n++ % 7, 2);",
                              "$a = $b;",
                              "$b = [$n];",
                              "$g['k'] = step($g['k'], $n++ % 4, 1);",
                              "$g = ['k' => $a];",
                              "$a = [...$a, $n];",
                              "$b = array_merge($b, [$n]);",
                              "$o->p = step($o->p, $n++ % 3, 0);",
                              "$a = die_on($a, $n++);",
                              "$s = $s . 1 % ($n++ % 4);",
                              "try { $b = step($b, $n++ % 2, 0); } catch (Error) {}"};
    std::string entry = random() % 2 == 0 ? "{" : "for ($i = 0; $i < 3; $i++) {";
    for (size_t count = 1 + random() % 4; count > 0; --count) {
        entry += statements[random() % statements.size()];
    }
    return entry + "}";
}

std::string transcript_of_random_entries(unsigned seed, bool moves) {
    std::string output;
    Console console([&output](std::string_view text) { return output.append(text), true; }, false);
    Engine engine({.moves = moves, .stresses_deferral = true});
    EntryHistory history;
    Session session(engine, console, history);
    session.run("$n = 1; $a = [$n]; $b = [$n]; $g = ['k' => [$n]]; $o = (object) ['p' => [$n]]; $s = "
                "str_pad('', 64)");
    std::mt19937 random(seed);
    for (int round = 0; round < 30; ++round) {
        session.run(random_entry(random));
        session.run("echo json_encode([$a, $b, $g, $o, $s])");
    }
    return output;
}

TEST(SessionPropertyTest, MovesNeverShowAfterAFailure) {
    for (unsigned seed = 0; seed < 3; ++seed) {
        EXPECT_EQ(transcript_of_random_entries(seed, true), transcript_of_random_entries(seed, false))
            << seed;
    }
}

// The program itself, with a folder of its own for files and history.
class ReplProgramTest : public testing::Test {
protected:
    ReplProgramTest() { EXPECT_NE(mkdtemp(folder.data()), nullptr); }
    ~ReplProgramTest() override { run_command("rm -r " + shell_quoted(folder)); }

    std::string command(const std::string& arguments, const std::string& environment = "NO_COLOR=1") const {
        const std::string known_leaks =
            "print_suppressions=0:suppressions=" CALF_SOURCE_ROOT "/tests/repl/leaks.supp";
        return "cd " + shell_quoted(folder) + " && exec env TERM=xterm LC_ALL=C HOME=\"$PWD\" EDITRC=none " +
               "LSAN_OPTIONS=" + shell_quoted(known_leaks) + " " + "XDG_STATE_HOME=\"$PWD/state\" " +
               environment + " " + shell_quoted(CALF_PROGRAM) + " " + arguments;
    }
    ProcessResult pipe(const std::string& input, const std::string& arguments = "") const {
        write_file("input", input);
        return run_command(command("-a " + arguments + " <input", "NO_COLOR="));
    }
    void write_file(const std::string& name, const std::string& text) const {
        run_command("printf %s " + shell_quoted(text) + " >" + shell_quoted(folder + "/" + name));
    }
    std::string history() const {
        return run_command("cat " + shell_quoted(folder + "/state/calf/history")).output;
    }

    // Waits for the prompt, and expects the answer to the keys.
    static void ask(Terminal& terminal, const std::string& keys, const std::string& answer) {
        terminal.read_until("calf> ");
        terminal.type(keys);
        terminal.read_until(answer);
    }

    std::string folder = testing::TempDir() + "calf-repl-XXXXXX";
};

TEST_F(ReplProgramTest, PipedInputGetsOnlyResults) {
    const ProcessResult result =
        pipe("<?php\n\nfunction f()\n{\n\treturn 1;\n}\nf()\r\nif (0) {\n}\nelse echo 'else';\n"
             "(new ArrayObject([1, 2]))\n    ->count()\n$x = 3\n:reset\nisset($x)");
    EXPECT_EQ(result.output, "= 1\nelse\n= 2\n= 3\n= false\n");
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(run_command("ls " + shell_quoted(folder)).output, "input\n");
}

TEST_F(ReplProgramTest, TheRestOfABrokenFunctionDoesNotRun) {
    const std::string output = pipe("function f() {\n  $a = ;\n  print 6 * 7;\n}\n5\nfoo(").output;
    EXPECT_FALSE(has(output, "42"));
    EXPECT_TRUE(has(output, "^\n= 5\nParse error: Unclosed '('"));
}

TEST_F(ReplProgramTest, ALongFunctionIsOneEntry) {
    std::string function = "function f($n) {\n";
    for (int line = 0; line < 1000; ++line) {
        function += "  $n++;\n";
    }
    EXPECT_EQ(pipe(function + "  return $n;\n}\n  f(0)\n  f(1)").output, "= 1000\n= 1001\n");
}

TEST_F(ReplProgramTest, RunsAFileFirstAndEndsAsAScriptDoes) {
    write_file("lib.php",
               "#!/usr/bin/env calf\n<?php function f() { return 1; } $loads[] = $argv[1]; exit(2);");
    const ProcessResult result =
        pipe(":load lib.php\n:load none\n$loads\nregister_shutdown_function(fn() => print f());\nexit(3)\n4",
             "lib.php a");
    EXPECT_EQ(result.output, "  lib.php exited with status 2\n  lib.php exited with status 2\n"
                             "Could not open none: No such file or directory\n= [\"a\", \"a\"]\n= null\n1\n");
    EXPECT_EQ(result.status, 3);
    EXPECT_EQ(pipe("", "none.php").status, 1);
}

TEST_F(ReplProgramTest, ATerminalGetsColourEditingAndCompletion) {
    Terminal terminal(command("", "NO_COLOR="));
    ask(terminal, "[1,\r'é']\r", "[\x1B[33m1\x1B[0m, \x1B[32m\"é\"\x1B[0m]\n");
    ask(terminal, "strtoupp\t'abü\x7F')\r", "\"AB\"");
    ask(terminal, "str_rep\t", "str_replace(");
    terminal.type("\x15\x04");
    EXPECT_EQ(terminal.wait(), 0);
}

TEST_F(ReplProgramTest, PastedCodeKeepsItsTabs) {
    Terminal terminal(command(""));
    ask(terminal, "\x1B[200~if (false) {\r\treturn 1;\r}\relse $s = 'st\tr';\r$s\x1B[201~\r",
        "= \"st\\tr\"\n");
    ask(terminal, "\x1B[200~$n = 4\r:doc pi\r$n + 1\r\x1B[201~\r", "= 4\nfunction pi(): float\n= 5\n");
    ask(terminal, "function f() {\r\treturn\t'st\tr';\r}\rf()\r", "= \"st\\tr\"\n");
}

TEST_F(ReplProgramTest, ControlCStopsWhateverRunsAndCancelsAnEntry) {
    Terminal terminal(command(""));
    ask(terminal, "function spin($list) { $list[] = 0; echo 6 * 7; while (true); } $a = range(1, 2)\r",
        "= [1, 2]");
    for (const std::string code :
         {"$a = spin($a)", "function fan($n) { $n && fan($n - 1) + fan($n - 1); } echo 6 * 7; fan(99)",
          "echo 6 * 7; for ($i = 0; $i < PHP_INT_MAX; $i++);", "echo 6 * 7; sleep(100)",
          "echo 6 * 7; levenshtein(str_repeat('a', 1 << 20), str_repeat('b', 1 << 20))",
          "echo 6 * 7; try { a: goto a; } finally {}"}) {
        ask(terminal, code + "\r", "42");
        terminal.type("\x03");
        terminal.read_until("Interrupted");
    }
    ask(terminal, "$a = [\r", "... ");
    terminal.type("\x03");
    ask(terminal, "$a\r", "= [1, 2]\n");
}

TEST_F(ReplProgramTest, AScriptReadsTheTerminalUntilControlC) {
    Terminal terminal(command(""));
    ask(terminal, "fgets(STDIN)\rtyped\r", "= \"typed");
    ask(terminal, "echo 6 * 7; fgets(STDIN)\r", "42");
    terminal.type("\x03");
    terminal.read_until("Interrupted");
}

TEST_F(ReplProgramTest, TwoSessionsShareTheHistoryFile) {
    Terminal first(command(""));
    Terminal second(command(""));
    ask(first, "1\r", "= 1");
    ask(second, "2\r", "= 2");
    ask(first, "strlen('é\\n' .\r'')\r", "= 4");
    EXPECT_EQ(history(), "1\n2\nstrlen('é\\\\n' .\\n'')\n");
    struct stat status {};
    stat((folder + "/state/calf/history").c_str(), &status);
    EXPECT_EQ(status.st_mode & 0777, 0600U);
}

// This text is the first release's format. It must stay readable.
TEST_F(ReplProgramTest, RecallsStoredHistory) {
    mkdir((folder + "/state").c_str(), S_IRWXU);
    mkdir((folder + "/state/calf").c_str(), S_IRWXU);
    write_file("state/calf/history", "6 * 7\n\xFF\n'é\\\\n' .\\n\t'a'");
    Terminal terminal(command(""));
    ask(terminal, "\x1B[A\r", "= \"é\\\\na\"\n");
    ask(terminal,
        "\x12"
        "6 *\r",
        "= 42\n");
    EXPECT_TRUE(has(history(), "'a'\n6 * 7\n"));
}

} // namespace
} // namespace calf
