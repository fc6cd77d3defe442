// The limits of docs/limits.md. Small stacks and memory limits keep these quick.

#include <gtest/gtest.h>

#include <string>

#include "tests/support/process.h"

namespace calf {
namespace {

#ifdef CALF_SYSTEM_ALLOCATOR
constexpr bool kCanCapMemory = false; // A sanitizer reserves terabytes.
#else
constexpr bool kCanCapMemory = true;
#endif

constexpr const char* kTooDeep = "Uncaught Error: Maximum call stack size of";
constexpr const char* kTooLarge = "Allowed memory size of 4194304 bytes exhausted";
constexpr const char* kDeepArrays = "ini_set('memory_limit', '64M'); $a = $b = [];"
                                    "for ($i = 0; $i < 20000; $i++) { $a = [$a]; $b = [$b]; }";

ProcessResult run_capped(const std::string& code, int stack_kilobytes = 2048) {
    // A sanitizer's frames are several times as large.
    const std::string caps = kCanCapMemory ? "ulimit -v 400000; ulimit -s " + std::to_string(stack_kilobytes)
                                           : "ulimit -s " + std::to_string(4 * stack_kilobytes);
    return run_command(caps + "; ulimit -t 60; exec 2>&1 " + shell_quoted(CALF_PROGRAM) +
                       " -d memory_limit=4M -r " + shell_quoted("echo 'before'; " + code));
}

void expect_fatal(const std::string& code, const std::string& message, int stack_kilobytes = 2048) {
    const ProcessResult run = run_capped(code, stack_kilobytes);
    EXPECT_EQ(run.status, 255) << code;
    EXPECT_TRUE(run.output.starts_with("before")) << code;
    EXPECT_NE(run.output.find(message), std::string::npos) << code << "\n" << run.output.substr(0, 300);
    EXPECT_EQ(run.output.find("in Unknown"), std::string::npos) << code;
}

void expect_output(const std::string& code, const std::string& output) {
    const ProcessResult run = run_capped(code, 8192);
    EXPECT_EQ(run.output, "before" + output) << code;
    EXPECT_EQ(run.status, 0) << code;
}

TEST(Limits, EndlessRecursionIsAFatalError) {
    expect_fatal("function f() { f(); } f();", kTooLarge);
    for (const char* code : {
             "function f() { array_map('f', [1]); } f();",
             "class A { function __toString() { return \"$this\"; } } echo new A;",
             "class A { function __get($name) { return (new A)->a; } } (new A)->a;",
             "class A { function __destruct() { new A; } } new A;",
             "function g() { foreach (g() as $v) yield $v; } foreach (g() as $v);",
             "spl_autoload_register(fn ($name) => class_exists(md5($name))); new A;",
         }) {
        expect_fatal("ini_set('memory_limit', '64M');" + std::string(code), kTooDeep);
    }
}

TEST(Limits, TheStackHasItsShareOfACapOnAddressSpace) {
    if (!kCanCapMemory) GTEST_SKIP();
    for (const std::string ballast :
         {"", "while (memory_get_usage() < 20 << 20) $a[] = str_repeat('x', 9999);"}) {
        const ProcessResult run = run_command(
            "ulimit -v 100000; exec 2>&1 " + shell_quoted(CALF_PROGRAM) + " -r " +
            shell_quoted("echo 'before';" + ballast + "function f() { array_map('f', [1]); } f();"));
        EXPECT_EQ(run.status, 255);
        EXPECT_TRUE(run.output.starts_with("before\nFatal error: ")) << run.output;
    }
}

TEST(Limits, LibrariesThatRecurseGetTheStackTheyNeed) {
    const ProcessResult run = run_capped(
        "var_dump(glob('/none/' . str_repeat('*/', 2000)) === [],"
        "fnmatch(str_repeat('@(', 1300) . 'a' . str_repeat(')', 1300), 'a', 32),"
        "preg_match('/' . str_repeat('(', 249) . 'a' . str_repeat(')', 249) . '/', str_repeat('a', 3000)));",
        1024);
    // ASan first warns that the stack was switched.
    EXPECT_TRUE(run.output.ends_with("beforebool(true)\nbool(true)\nint(1)\n")) << run.output;
}

TEST(Limits, BacktrackingCountsAsMemory) {
    const std::string match = "ini_set('pcre.jit', 0); echo preg_match('/^(?:(?=a)(a)|' . str_repeat('(b)', "
                              "50) . ')*$/', str_repeat('a', 10000));";
    expect_fatal(match, kTooLarge);
    expect_output("ini_set('memory_limit', '128M');" + match + "var_export(memory_get_usage() < 1 << 20);",
                  "1true");
}

TEST(Limits, ChecksumsKeepNoInput) {
    expect_output("$part = str_repeat('x', 1 << 20);"
                  "foreach (array_diff(hash_algos(), hash_hmac_algos()) as $name) {"
                  "    $state = hash_init($name); for ($i = 0; $i < 5; $i++) hash_update($state, $part); }",
                  "");
}

TEST(Limits, DecodedJsonIsNotHeldTwice) {
    expect_output("$text = '{'; for ($i = 0; $i < 32000; $i++) $text .= '\"' . $i * 1048577 . '\":1,';"
                  "$text .= '\"0\":2}'; echo count(json_decode($text, true));",
                  "32000");
    expect_output("echo count(json_decode('[' . str_repeat('0,', 130000) . '0]'));", "130001");
}

TEST(Limits, TheEnvironmentKeepsNoOldValues) {
    expect_output(
        "$value = str_repeat('x', 1 << 20); for ($i = 0; $i < 500; $i++) putenv(\"A=$i$value\") or die;"
        "echo strlen(getenv('A')); putenv('A'); var_export(getenv('A'));",
        "1048579false");
}

TEST(Limits, GarbageGivesDescriptorsBackBeforeTheyRunOut) {
    if (!kCanCapMemory) GTEST_SKIP() << "A sanitizer needs descriptors of its own";
    const auto run = [](const std::string& settings, const std::string& test) {
        const std::string code = "$file = tempnam('', 'calf'); class Holder { public $self, $stream; }"
                                 "while ($stream = @fopen($file, 'r')) { $all[] = $o = new Holder; $o->self "
                                 "= $o; $o->stream = $stream; }"
                                 "unset($all, $o); echo @(" +
                                 test + ") ? 'yes' : 'no'; @unlink($file);";
        return run_command("ulimit -n 32; exec " + shell_quoted(CALF_PROGRAM) + settings + " -r " +
                           shell_quoted(code))
            .output;
    };
    for (const char* test : {"fopen($file, 'r')", "fopen('php://stdout', 'w')", "include $file", "tmpfile()",
                             "scandir('/')", "glob('/*')", "md5_file($file)", "unlink(tempnam('', 'calf'))",
                             "touch(\"$file.new\") && unlink(\"$file.new\")",
                             "fwrite(fopen('php://temp/maxmemory:0', 'w'), 'x')"}) {
        EXPECT_EQ(run("", test), "yes") << test;
    }
    EXPECT_EQ(run(" -d zend.enable_gc=0", "fopen($file, 'r')"), "no");
}

TEST(Limits, Re2IsLoadedOnceADescriptorIsFree) {
    if (!kCanCapMemory) GTEST_SKIP() << "A sanitizer needs descriptors of its own";
    const std::string code =
        "function ask() { try { var_dump(preg_match('/^(a+)+$/', str_repeat('a', 50) . 'b')); }"
        "catch (Error $error) { echo strtok($error->getMessage(), ':'), PHP_EOL; } }"
        "while ($stream = @fopen('/dev/null', 'r')) $all[] = $stream; ask(); $all = []; ask();";
    EXPECT_EQ(
        run_command("ulimit -n 32; exec " + shell_quoted(CALF_PROGRAM) + " -r " + shell_quoted(code)).output,
        "calf's regex module cannot be loaded\nint(0)\n");
}

TEST(Limits, RecursionInAFiberIsAFatalError) {
    expect_fatal("function f() { array_map('f', [1]); } (new Fiber('f'))->start();", kTooDeep);
    expect_fatal("function f() { f(); } (new Fiber('f'))->start();", "Allowed memory size");
}

TEST(Limits, TenThousandSuspendedFibersFitInTheDefaultLimit) {
    if (!kCanCapMemory) GTEST_SKIP();
    const std::string code =
        "for ($i = 0; $i < 10000; $i++) ($all[] = new Fiber(fn() => Fiber::suspend()))->start();"
        "foreach ($all as $fiber) $fiber->resume(1); echo $fiber->getReturn();";
    EXPECT_EQ(run_command(shell_quoted(CALF_PROGRAM) + " -r " + shell_quoted(code)).output, "1");
}

TEST(Limits, WalksOfDeepValuesAreFatalErrors) {
    for (const char* walk : {"$a == $b;", "serialize($a);", "json_encode($a, 0, 1 << 30);",
                             "json_decode(str_repeat('[', 99999), true, 1 << 30);",
                             "unserialize(str_repeat('a:1:{i:0;', 99999), ['max_depth' => 0]);"}) {
        expect_fatal(kDeepArrays + std::string(walk), kTooDeep, 1024);
    }
    expect_fatal(kDeepArrays + std::string("ini_set('memory_limit', '8M'); print_r($a, true);"),
                 "Fatal error: ");
    // The output is dropped, but for the error.
    expect_fatal(
        kDeepArrays +
            std::string(
                "ob_start(fn ($text) => str_contains($text, 'Fatal') ? $text : '', 1); var_dump($a);"),
        "var_dump(): Maximum depth of 10000 exceeded", 32768);
}

TEST(Limits, DecodersStopAtPhpsDefaultDepths) {
    expect_output("json_decode(str_repeat('[', 513) . str_repeat(']', 513)); echo json_last_error_msg();",
                  "Maximum stack depth exceeded");
    expect_output("var_export(@unserialize(str_repeat('a:1:{i:0;', 4097) . 'N;' . str_repeat('}', 4097)));",
                  "false");
}

TEST(Limits, DeepSourceIsRefusedWithItsLine) {
    expect_output("echo eval('return ' . str_repeat('(', 900) . 1 . str_repeat(')', 900) . ';');", "1");
    expect_fatal("eval(str_repeat('{', 2001));", "eval()'d code on line 1", 8192);
    expect_fatal("eval('$a' . str_repeat('->b', 50000) . ';');",
                 "too deeply to compile in Command line code(1)");
}

TEST(Limits, MemoryIsCheckedBeforeItIsTaken) {
    for (const char* code :
         {"str_repeat('x', 1 << 31);", "range(0, 1e9);", "new SplFixedArray(1 << 30);",
          "$s = ''; $s[1 << 31] = 'x';", "file_get_contents('/dev/zero');", "while (true) $a[] = [$argc];",
          "while (true) ob_start();", "while (true) set_error_handler('time');",
          "for ($i = 0;; $i++) define(\"c$i\", 1);", "while (true) register_shutdown_function('time');",
          "json_decode('[' . str_repeat('0,', 1 << 19));", "sscanf('', str_repeat('a', 1 << 20));",
          "pack(str_repeat('X0', 1 << 19));", "strip_tags('', array_fill(0, 999, str_repeat('a', 1 << 20)));",
          "function f($n) { while (!$n) $all[] = new Error; f($n - 1); } f(2000);"}) {
        expect_fatal(code, kTooLarge);
    }
}

TEST(Limits, CompiledCodeCountsUntilItIsFreed) {
    expect_fatal("for ($i = 0;; $i++) $all[] = eval('return fn() => ' . str_repeat('$i + ', 500) . '1;');",
                 kTooLarge);
    expect_fatal("for ($i = 0;; $i++) eval(\"function f$i() {\" . str_repeat('echo $a;', 500) . '}');",
                 kTooLarge);
    expect_output("for ($i = 0; $i < 5000; $i++) eval(\"return '$i\" . str_repeat('x', 5000) . \"';\");", "");
}

TEST(Limits, HugeSourceIsRefusedBeforeItIsParsed) {
    expect_fatal("eval(') ' . str_repeat('1,', 100000));", kTooLarge);
    expect_output("eval(str_repeat('/**/ ', 200000) . '__halt_compiler();' . str_repeat('1,', 100000));", "");
}

TEST(Limits, AHugeFileIsNotIncluded) {
    expect_fatal("$file = tmpfile(); ftruncate($file, 1 << 30); include stream_get_meta_data($file)['uri'];",
                 "it is larger than memory_limit");
}

TEST(Limits, MemoryThatTheSystemRefusesIsAnError) {
    if (!kCanCapMemory) GTEST_SKIP();
    expect_fatal("ini_set('memory_limit', -1); str_repeat('x', 1 << 30);", "Out of memory");
    expect_fatal("ini_set('memory_limit', -1); levenshtein('a', str_repeat('x', 50 << 20));",
                 "calf: out of memory");
    for (const char* arguments : {" /dev/zero", " -l /dev/zero", " -a </dev/zero"}) {
        const ProcessResult run =
            run_command("ulimit -v 150000; exec 2>&1 " + shell_quoted(CALF_PROGRAM) + arguments);
        EXPECT_EQ(run.output, "calf: out of memory\n") << arguments;
        EXPECT_EQ(run.status, 255) << arguments;
    }
}

TEST(Limits, LongChainsAndGarbageAreFreed) {
    expect_output("ini_set('memory_limit', '64M');"
                  "class L { static $freed = 0; function __construct(public $next) {}"
                  "          function __destruct() { self::$freed++; } }"
                  "for ($i = 0, $l = null; $i < 50000; $i++) $l = new L($l); $l = null; echo L::$freed;",
                  "50000");
    expect_output("for ($i = 0; $i < 5000; $i++) { $a = [str_repeat('x', 4000), &$a]; unset($a); }", "");
}

TEST(Limits, CodeThatIsLoadedAgainTakesNoMoreMemory) {
    expect_output(
        "$before = memory_get_usage(); $code = 'return strlen(\"' . str_repeat('x', 1000) . '$i\");';"
        "for ($i = 0; $i < 500; $i++) eval($code); var_export(memory_get_usage() - $before < 50000);",
        "true");
}

} // namespace
} // namespace calf
