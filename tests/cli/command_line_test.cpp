#include <gtest/gtest.h>

#include <csignal>
#include <string>
#include <string_view>

#include "tests/support/command_line.h"

namespace calf {
namespace {

using namespace std::string_literals;

using IniFile = CommandLine;
using Gaps = CommandLine;
using SavedFiles = CommandLine;
using OnTerminal = CommandLine;

TEST_F(CommandLine, GivesTheScriptWhatFollowsItsName) {
    save("a.php", R"(<?php echo $argc, ':', implode('|', $argv), ':', $_SERVER['SCRIPT_FILENAME'];)");
    EXPECT_EQ(run("calf -n a.php -v -- 'two words'"), "4:a.php|-v|--|two words:a.php");
    EXPECT_EQ(run("calf -q -f a.php -- -v"), "2:a.php|-v:a.php");
    EXPECT_EQ(run("calf < a.php"), "1:Standard input code:");
    EXPECT_EQ(run("calf -- a.php < a.php"), "2:Standard input code|a.php:");
    EXPECT_EQ(run("calf -r 'echo implode($argv);' -- -x y"), "Standard input code-xy");
}

TEST_F(CommandLine, RunsAScriptByItsFirstLine) {
    save("tool", "#!/usr/bin/env calf\n<?php echo __LINE__, $argv[1];");
    EXPECT_EQ(run("chmod +x tool; ./tool --help"), "2--help");
}

TEST_F(CommandLine, PassesTheEnvironmentAndTheStandardStreamsInOrder) {
    save("a.php",
         R"(<?php echo $_ENV['A'], $_SERVER['A']; fwrite(STDERR, fgets(STDIN)); echo 3; fwrite(STDOUT, 4);)");
    EXPECT_EQ(run("printf 2 | A=1 calf a.php"), "11234");
}

TEST_F(CommandLine, OutputGoesToTheFileThatReplacedStandardOutput) {
    save("a.php", R"(<?php echo 'before '; fclose(STDOUT); $log = fopen('log', 'w'); echo 'hello';
        fwrite(STDERR, filesize('log') . ' '); echo '!'; $log = null;)");
    EXPECT_EQ(run("calf a.php; cat log"), "before 5 hello!");
}

TEST_F(CommandLine, ReportsWhatADestructorThrowsDuringExit) {
    save("a.php", R"(<?php class Batch { function __destruct() { throw new Exception('disk full'); } }
        function main() { $batch = new Batch; exit(0); } main();)");
    const std::string output = run("calf a.php");
    EXPECT_TRUE(output.starts_with("\nFatal error: Uncaught Exception: disk full")) << output;
    EXPECT_TRUE(output.ends_with("[255]")) << output;
}

TEST_F(CommandLine, RenameKeepsTheOwnerAcrossFileSystems) {
    if (!run("touch a && chown 12:34 a && chmod 4750 a && test -w /dev/shm").empty())
        GTEST_SKIP() << "Needs root, and a second file system";
    save("a.php", R"(<?php $moved = tempnam('/dev/shm', 'calf'); rename('a', $moved); $status = stat($moved);
        printf('%d:%d %o', $status['uid'], $status['gid'], $status['mode'] & 07777); unlink($moved);)");
    EXPECT_EQ(run("calf a.php"), "12:34 4750");
}

TEST_F(CommandLine, ExitsAsPhpDoes) {
    EXPECT_EQ(run("calf -r 'exit(259);'"), "[3]");
    EXPECT_EQ(run("calf -r 'exit(\"bye\");'"), "bye");
    EXPECT_EQ(run(R"(calf -r 'echo "before"; throw new Exception("no");')"),
              "before\nFatal error: Uncaught Exception: no in Command line code:1\nStack trace:\n#0 {main}\n"
              "  thrown in Command line code on line 1\n[255]");
    EXPECT_EQ(run(R"(printf '<?php\necho 1;\necho );' | calf)"),
              "\nParse error: Unmatched ')' in Standard input code on line 3\n[255]");
}

TEST_F(CommandLine, ReadsSettingsAsIniValues) {
    const auto value_of = [this](const std::string& text) {
        return run("A=x calf -d " + shell_quoted("user_agent" + text) +
                   " -r 'echo ini_get(\"user_agent\");'");
    };
    EXPECT_EQ(value_of(""), "1");
    EXPECT_EQ(value_of("=Off"), "");
    EXPECT_EQ(value_of("=yes"), "1");
    EXPECT_EQ(value_of("=E_ALL & ~(E_NOTICE | E_DEPRECATED)"), "22519");
    EXPECT_EQ(value_of("=two words ; comment"), "two words");
    EXPECT_EQ(value_of(R"(="On;\"${A}")"), "On;\"x");
    EXPECT_EQ(value_of("='${A}'"), "${A}");
    EXPECT_EQ(value_of("=/a (b)/E_ALL"), "/a (b)/E_ALL");
    EXPECT_EQ(value_of("=E_ALL &"),
              "calf: ignoring -d user_agent=E_ALL &: put the value in quotes if it is plain text\n");
}

TEST_F(CommandLine, ChecksEachFileApartAndRunsNone) {
    save("good.php", "<?php function f() {} echo 'ran';");
    save("bad.php", "<?php\nbreak;");
    const std::string good = "No syntax errors detected in good.php\n";
    EXPECT_EQ(run("calf -l good.php good.php"), good + good);
    EXPECT_EQ(run("calf -l bad.php good.php"),
              "\nFatal error: 'break' not in the 'loop' or 'switch' context in bad.php on line 2\n"
              "Stack trace:\n#0 {main}\nErrors parsing bad.php\n" +
                  good + "[255]");
    EXPECT_EQ(run("calf -l none.php good.php"), "Could not open input file: none.php\n" + good + "[1]");
    EXPECT_EQ(run("calf -l < good.php"), "No syntax errors detected in Standard input code\n");
}

TEST_F(CommandLine, RefusesInOneLine) {
    EXPECT_EQ(run("calf none.php"), "Could not open input file: none.php\n[1]");
    EXPECT_EQ(run("calf ."), "Could not open input file: .\n[1]");
    EXPECT_EQ(run("calf --frobnicate"), "calf: unknown option '--frobnicate' (see calf --help)\n[1]");
    EXPECT_EQ(run("calf --vers"), "calf: unknown option '--vers' (see calf --help)\n[1]");
    EXPECT_EQ(run("calf -nZ"), "calf: unknown option '-Z' (see calf --help)\n[1]");
    EXPECT_EQ(run("calf -r"), "calf: option '-r' needs a value\n[1]");
    EXPECT_EQ(run("calf -r '' -f a.php"), "calf: give only one -r or -f\n[1]");
    EXPECT_EQ(run("calf --max-copied=1k"), "calf: --max-copied takes a number of bytes, not '1k'\n[1]");
}

TEST_F(CommandLine, PrintsItsVersionAndHelp) {
    EXPECT_EQ(run("calf -v"), "calf " CALF_VERSION " (PHP 8.5 subset)\n");
    EXPECT_TRUE(run("calf -h").starts_with("Usage: calf "));
}

TEST_F(CommandLine, TheManPageHasEveryLongOption) {
    const std::string root = shell_quoted(CALF_SOURCE_ROOT);
    const std::string accepted =
        run(R"(sed -n 's/^ *{"\([a-z-]*\).*_argument.*/--\1/p' )" + root + "/cli/options.cpp | sort");
    EXPECT_NE(accepted, "");
    EXPECT_EQ(run(R"(sed 's/\\-/-/g' )" + root + R"(/docs/calf.1 | grep -oP '(?<=\\fB)--[a-z-]+' | sort -u)"),
              accepted);
}

TEST_F(CommandLine, TheDumpShowsSourceAndTakesAFunctionAndAStage) {
    save("a.php", "<?php namespace App;\r\nclass Cart {\r\n  function total() {\r\n\treturn 6 * 7;\r\n  }\r\n"
                  "  function each() { return fn() => 1; }\r\n}\r\nfunction total() {}");
    EXPECT_EQ(run("calf --dump=cart::total a.php"),
              "App\\Cart::total: ; after the optimizer\n; 4: return 6 * 7;\n0000 RETURN int(42)\n\n");
    const auto titles = [this](const std::string& options) {
        return run("calf " + options + " a.php | sed -n 's/: ; \\(.*\\) the optimizer/ \\1/p' | paste -sd,");
    };
    EXPECT_EQ(titles("--dump=total"), "App\\Cart::total after,App\\total after\n");
    EXPECT_EQ(titles("--dump=Cart"), "App\\Cart::total after,App\\Cart::each after\n");
    EXPECT_EQ(titles("--dump=6"), "{closure:App\\Cart::each():6} after\n");
    EXPECT_EQ(titles("--dump={main} --dump-stage=before"), "$_main before\n");
    EXPECT_EQ(titles("--dump-stage=both --dump='\\App\\total'"), "App\\total before,App\\total after\n");
    EXPECT_EQ(run("calf --dump=tot a.php"), "calf: a.php has no function, method or class 'tot'\n[1]");
    EXPECT_EQ(run("calf --dump-stage=ssa a.php"),
              "calf: unknown stage 'ssa': use before, after or both\n[1]");
}

TEST_F(CommandLine, DumpsMovesAndRunsNothing) {
    save("a.php", "<?php function f() { $a = range(1, 2); return array_merge($a, [3]); } echo 6 * 7, '!';");
    const std::string listing = run("calf --dump a.php");
    EXPECT_NE(listing.find("f: ; after the optimizer"), std::string::npos);
    EXPECT_NE(listing.find("(move)"), std::string::npos);
    EXPECT_NE(listing.find("LIVE RANGES:"), std::string::npos);
    EXPECT_EQ(listing.find("42!"), std::string::npos);
    EXPECT_EQ(run("calf --dump -O0 a.php").find("(move)"), std::string::npos);
}

TEST_F(CommandLine, StressCollectsAtOnce) {
    save("a.php", "<?php class C { public $c; function __destruct() { echo 'freed '; } }"
                  "$a = new C; $a->c = $a; $a = null; $b = new stdClass; echo 'end ';");
    EXPECT_EQ(run("calf a.php"), "end freed ");
    EXPECT_EQ(run("calf --stress-collector a.php"), "freed end ");
}

TEST_F(CommandLine, EndsQuietlyOnAClosedPipe) {
    EXPECT_EQ(run(R"((calf -r 'while (true) echo "y\n";'; echo $? >&2) | head -1)"), "y\n255\n");
}

TEST_F(CommandLine, ReportsAFailedWrite) {
    const std::string complaint = "calf: cannot write to standard output: No space left on device\n[255]";
    EXPECT_EQ(run("calf -r 'echo 1;' >/dev/full"), complaint);
    EXPECT_EQ(run("calf -r 'while (true) echo 1;' >/dev/full"), complaint);
    EXPECT_EQ(run("calf -v >/dev/full"), complaint);
    EXPECT_EQ(run("echo 1 | calf -a >/dev/full"), complaint);
    EXPECT_EQ(
        run(R"(calf -r 'var_dump(file_put_contents("/dev/full", "abc"));')"),
        "\nNotice: file_put_contents(): Write of 3 bytes failed with errno=28 No space left on device in "
        "Command line code on line 1\nbool(false)\n");
    EXPECT_EQ(run(R"(calf -d error_log=/dev/full -r 'error_log("kept");')"), "kept\n");
    EXPECT_EQ(run("calf --copies -r 'exit(3);' 2>/dev/full"), "[3]");
}

TEST_F(CommandLine, WritesBatchedOutputWhenItIsTerminated) {
    // Making a folder tells the shell that the script has got there, and flushes nothing.
    save("a.php", "<?php echo 'kept'; mkdir('started'); while (true);");
    const std::string wait = "until [ -d started ] || ! kill -0 $!; do :; done";
    EXPECT_EQ(run("calf a.php & " + wait + "; kill $!; wait $! 2>/dev/null"),
              "kept[" + std::to_string(128 + SIGTERM) + "]");
}

TEST_F(SavedFiles, RunLikeCleanOnes) {
    const std::string mark = "\xEF\xBB\xBF";
    save("library.php", mark + "<?php\r\nnamespace N;\r\nconst WORD = 'caf\xE9'; // \xFF\r\n?>\r\n");
    save("m\xC3\xBC \xE9.php",
         mark + "#!/usr/bin/env calf\r\n<?php\r\ndeclare(strict_types=1);\r\n"
                "require __DIR__ . '/library.php';\r\n"
                "echo <<<TEXT\r\n  a\r\n  TEXT, __LINE__, N\\WORD, basename(__FILE__); // end");
    EXPECT_EQ(run("calf 'm\xC3\xBC \xE9.php'"), "a7caf\xE9m\xC3\xBC \xE9.php");
}

TEST_F(SavedFiles, AScriptInUtf16GetsAMessage) {
    for (const std::string& source : {"\xFF\xFE<\0?\0=\0 \0"s, "\xFE\xFF\0<\0?\0=\0 "s, "<\0?\0=\0 \0"s}) {
        save("wide.php", source);
        EXPECT_EQ(run("calf < wide.php"), "\nParse error: Cannot run a script in UTF-16: save it as UTF-8 in "
                                          "Standard input code on line 1\n[255]");
        EXPECT_NE(run(R"(calf -r 'require "wide.php";')").find("UTF-8 in /"), std::string::npos);
    }
    save("text", "\xFF\xFEh\0i\0"s);
    EXPECT_EQ(run(R"(calf -r 'require "text";')"), "\xFF\xFEh\0i\0"s);
}

TEST_F(SavedFiles, TheCopyReportIsJsonWhateverThePath) {
    save("\xE9\"\t\xC3\xBC.php", "<?php $a = range(1, 9); $b = $a; $b[] = 1; exit($a === $b);");
    save("read.php",
         "<?php echo basename(json_decode(fgets(STDIN), flags: JSON_THROW_ON_ERROR)->sites[0]->file);");
    EXPECT_EQ(run("calf --copies=json '\xE9\"\t\xC3\xBC.php' 2>&1 | calf read.php"),
              "\uFFFD\"\t\xC3\xBC.php");
}

TEST_F(OnTerminal, OutputAppearsAtOnce) {
    Terminal terminal(shell_quoted(CALF_PROGRAM) + " -r 'echo 6 * 7; while (true);'");
    EXPECT_EQ(terminal.read_until("42"), "42");
    terminal.type("\x03");
    EXPECT_EQ(terminal.wait(), -SIGINT);
}

TEST_F(OnTerminal, AnErrorShowsItsLineAndANearName) {
    save("a.php", "<?php\r\n\techo '\u725B', strlne('a');\r\n");
    EXPECT_EQ(run_on_terminal("calf < a.php > shown"),
              "Standard input code:2: Uncaught Error: Call to undefined function strlne()\n"
              "    2 |     echo '\u725B', strlne('a');\n"
              "      |                ^^^^^^ did you mean strlen()?\nEND");
    EXPECT_EQ(run("cat shown") + "[255]", run("calf < a.php"));
}

TEST_F(OnTerminal, OnlyANearNameIsSuggested) {
    EXPECT_NE(run_on_terminal(R"(calf -r 'namespace N; function feedCalf() {} feed_calf();')")
                  .find("mean N\\feedCalf()?"),
              std::string::npos);
    EXPECT_EQ(run_on_terminal("calf -r 'qwertyuiop();'").find("did you mean"), std::string::npos);
}

TEST_F(OnTerminal, TheCaretIsUnderTheTokenOfASyntaxError) {
    EXPECT_TRUE(run_on_terminal("calf -r 'echo 1 echo 2;'")
                    .ends_with("on line 1\n    1 | echo 1 echo 2;\n      |        ^^^^\nEND"));
}

TEST_F(OnTerminal, AWarningGetsOneHintAndASilencedOneNone) {
    save("part.php", "<?php\nfor ($i = 0; $i < 2; $i++) echo $x; // \x1B[2J\necho @$y;");
    const std::string shown = run_on_terminal("calf -r 'require \"part.php\";' >/dev/null");
    EXPECT_EQ(shown.substr(shown.find("part.php")),
              "part.php:2: Undefined variable $x\n"
              "    2 | for ($i = 0; $i < 2; $i++) echo $x; // \uFFFD[2J\n"
              "      |                                 ^^\nEND");
    EXPECT_EQ(run_on_terminal("calf -d display_errors=0 part.php"), "END");
}

TEST_F(CommandLine, AnswersQuestionsAboutItself) {
    EXPECT_EQ(run("calf -m | grep -cx 'dom\\|pdo_sqlite\\|Phar'"), "3\n");
    EXPECT_EQ(run("calf -d precision=9 -i | grep '^precision'"), "precision => 9 => 9\n");
    EXPECT_EQ(run("calf --rf str_repeat | grep -c Parameter"), "3\n");
    EXPECT_EQ(run("calf --rf ArrayObject::count | head -c 6"), "Method");
    EXPECT_EQ(run("calf --rc Countable | head -c 9"), "Interface");
    EXPECT_EQ(run("calf --rc \"'); echo 1;\""), "Exception: Class \"'); echo 1;\" does not exist\n[1]");
}

TEST_F(CommandLine, RunsItselfAgainAsPhp) {
    save("a.php", R"php(<?php passthru(escapeshellarg(PHP_BINARY) . ' -r "echo PHP_SAPI;"');)php");
    EXPECT_EQ(run("ln -s " + shell_quoted(CALF_PROGRAM) + " php; ./php a.php"), "cli");
    EXPECT_EQ(run("./php -r 'echo simplexml_load_string(\"<a>module</a>\");'"), "module");
}

TEST_F(CommandLine, NamesAModuleThatIsMissing) {
    const std::string output =
        run("cp " + shell_quoted(CALF_PROGRAM) + " alone; ./alone -r 'echo \"runs\"; new DOMDocument;'");
    EXPECT_EQ(output.substr(0, output.find(" loaded: ")),
              "runs\nFatal error: Uncaught Error: calf's xml module cannot be");
}

TEST_F(CommandLine, ActsOnTheSettingsThatComeBeforeAScript) {
    save("first.php", "<?php $word = 'first ';");
    save("last.php", " last");
    save("a.php", "<?php echo $word ?? '', ob_get_level(), count($_ENV) > 0, function_exists('exec');");
    EXPECT_EQ(run("calf -d auto_prepend_file=first.php -d auto_append_file=last.php a.php"),
              "first 011 last");
    EXPECT_EQ(run("calf -d output_buffering=On -d variables_order=S -d disable_functions=system,exec a.php"),
              "1");
    EXPECT_EQ(run("calf -d open_basedir=/tmp -r ';'"),
              "calf: ignoring open_basedir, which calf does not have\n");
}

TEST_F(IniFile, IsReadOnlyFromWhereTheUserPutsIt) {
    save("calf.ini", "\xEF\xBB\xBF[PHP]\r\n; A comment.\r\nextension=mbstring\r\nprecision = 5");
    const std::string show = " -r 'echo ini_get(\"precision\"), basename(php_ini_loaded_file());'";
    const std::string at_home = "unset CALF_INI XDG_CONFIG_HOME; export HOME=$PWD/home; calf";
    EXPECT_EQ(run("mkdir -p home/.config/calf; " + at_home + show + " | grep -c '^5'"), "0\n[1]");
    EXPECT_EQ(run("calf -c calf.ini" + show), "5calf.ini");
    EXPECT_EQ(run("calf -c . -d precision=7" + show), "7calf.ini");
    EXPECT_EQ(run("CALF_INI=calf.ini calf --ini | grep -c 'File: .*calf.ini'"), "1\n");
    EXPECT_EQ(run("cp calf.ini home/.config/calf; " + at_home + show), "5calf.ini");
    EXPECT_EQ(run(at_home + " -n" + show), "14");
}

TEST_F(IniFile, IsSkippedWithItsLineIfItIsMalformed) {
    save("bad.ini", "precision = 5\nlimit = a)\n");
    EXPECT_EQ(run("calf -c bad.ini -r 'echo ini_get(\"precision\");' 2>&1 | sed \"s|/.*/||\""),
              "calf: ignoring the ini file: syntax error, unexpected ')' in bad.ini on line 2\n14");
    EXPECT_EQ(run("calf -c none.ini -r ';'"), "calf: ignoring the ini file: cannot read none.ini\n");
}

TEST_F(Gaps, AreNamedWhenAScriptEndsOnOne) {
    const auto complaint = [&](const std::string& code) {
        return run("calf -r " + shell_quoted(code) +
                   " 2>&1 >/dev/null | sed 's/, and calf does not: .*md$//'");
    };
    EXPECT_EQ(complaint("namespace App; curl_init();"),
              "calf: PHP has the function curl_init() in its curl extension\n");
    EXPECT_EQ(complaint("class A extends Collator {}"),
              "calf: PHP has the class Collator in its intl extension\n");
    EXPECT_EQ(complaint("mb_strlen('', 'HZ');"), "calf: PHP has the encoding HZ in its mbstring extension\n");
    EXPECT_EQ(complaint("fopen('zip://a.zip', 'r');"),
              "calf: PHP has the wrapper zip:// in its zip extension\n");
    EXPECT_EQ(complaint("try { new PDO('mysql:'); } catch (Exception) { exit(2); }"),
              "calf: PHP has the PDO driver mysql in its pdo_mysql extension\n");
    EXPECT_EQ(complaint("mb_strlne('');"), "");
    EXPECT_EQ(complaint("try { curl_init(); } catch (Error) {}"), "");
    EXPECT_EQ(complaint("try { curl_init(); } catch (Error) {} throw new Exception;"), "");
}

} // namespace
} // namespace calf
