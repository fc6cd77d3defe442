#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>
#include <utility>

#include "tests/api/host.h"

namespace calf {
namespace {

class Api : public testing::Test, protected Host {
protected:
    void collect_warnings() {
        const auto collect = [](const calf_error* warning, void* list) {
            static_cast<std::vector<std::string>*>(list)->push_back(calf_error_message(warning));
        };
        calf_set_warning_handler(engine, collect, &warnings);
    }
    void destroy() { calf_destroy(std::exchange(engine, nullptr)); }

    std::vector<std::string> warnings;
};

TEST_F(Api, KeepsStateBetweenRuns) {
    run("$n = 20; function twice($x) { return 2 * $x; } echo 'hi';");
    EXPECT_EQ(calf_as_int(run("return twice($n) + 2;")), 42);
    EXPECT_EQ(output, "hi");
    EXPECT_EQ(calf_last_error(engine), nullptr);
    EXPECT_STREQ(calf_version(), CALF_VERSION);
}

TEST_F(Api, LongStringsKeepTheirClosingNul) {
    const calf_value* grown = run("$s = str_repeat('a', 1000); $s .= 'b'; return $s;");
    const char* text = calf_as_string(grown, nullptr);
    const calf_value* part = run("$longer = $s . 'cd'; return substr($longer, 1, -1);");
    EXPECT_EQ(text, std::string(1000, 'a') + "b");
    EXPECT_EQ(calf_as_string(part, nullptr), std::string(999, 'a') + "bc");
}

TEST_F(Api, RunsFiles) {
    const std::string path = testing::TempDir() + "calf api " + std::to_string(getpid()) + ".php";
    std::FILE* file = std::fopen(path.c_str(), "w");
    std::fputs("text <?php return __FILE__ === get_included_files()[0];", file);
    std::fclose(file);
    EXPECT_TRUE(calf_as_bool(calf_run_file(engine, path.c_str())));
    std::remove(path.c_str());

    EXPECT_EQ(calf_run_file(engine, path.c_str()), nullptr);
    EXPECT_EQ(message(), "Cannot open " + path + ": No such file or directory");
    EXPECT_EQ(calf_run_file(engine, "/"), nullptr);
    EXPECT_EQ(kind(), CALF_ERROR_NOT_FOUND);
    EXPECT_EQ(output, "text ");
}

TEST_F(Api, ReadsEachType) {
    EXPECT_EQ(calf_type_of(calf_new_null(engine)), CALF_NULL);
    EXPECT_EQ(calf_type_of(calf_new_bool(engine, false)), CALF_BOOL);
    EXPECT_EQ(calf_type_of(run("return STDIN;")), CALF_RESOURCE);
    EXPECT_EQ(calf_as_int(number(INT64_MIN)), INT64_MIN);
    EXPECT_EQ(calf_as_float(calf_new_float(engine, 0.5)), 0.5);
    EXPECT_EQ(calf_as_float(number(3)), 3.0);
    EXPECT_STREQ(calf_class_name(run("return fn() => 1;")), "Closure");

    size_t size = 0;
    const char* bytes = calf_as_string(call("strrev", {text({"a\0b", 3})}), &size);
    EXPECT_EQ(std::string(bytes, size), std::string("b\0a", 3));
    EXPECT_STREQ(calf_as_string(calf_new_string(engine, nullptr, 0), nullptr), "");

    EXPECT_EQ(calf_as_int(text("7")), 0);
    EXPECT_EQ(calf_as_string(number(7), &size), nullptr);
    EXPECT_EQ(size, 0U);
}

TEST_F(Api, ArraysAreValues) {
    calf_value* array = calf_new_array(engine);
    calf_array_append(engine, array, number(1));
    calf_value* earlier = calf_copy(engine, array);
    calf_array_set(engine, array, text("5"), text("x"));
    calf_set_field(engine, array, "self", array);
    EXPECT_EQ(show(array), R"({"0":1,"5":"x","self":{"0":1,"5":"x"}})");
    EXPECT_EQ(show(earlier), "[1]");
    EXPECT_EQ(show(calf_array_get(engine, array, number(5))), "\"x\"");
    EXPECT_EQ(show(calf_get_field(engine, array, "other")), "Undefined array key \"other\"");
    EXPECT_EQ(kind(), CALF_ERROR_NOT_FOUND);
}

TEST_F(Api, WalksArraysWithHolesAndReferences) {
    calf_value* array = run("$a = [0, 1, 2, 'k' => 3, 4]; unset($a[0], $a[2]); $r = &$a['k']; return $a;");
    ASSERT_EQ(calf_array_count(array), 3U);
    std::string seen;
    for (const size_t position : {0, 1, 2, 1}) {
        seen += show(calf_array_key_at(engine, array, position)) + ":";
        seen += std::to_string(calf_as_int(calf_array_value_at(engine, array, position))) + " ";
    }
    EXPECT_EQ(seen, "1:1 \"k\":3 3:4 \"k\":3 ");
    EXPECT_EQ(calf_array_value_at(engine, array, 3), nullptr);
}

TEST_F(Api, UsesObjectsAndCallables) {
    run(R"(class Counter {
        private $secret = 1;
        function __construct(public int $n) {}
        function add($by) { return $this->n += $by; }
        static function name() { return static::class; }
    })");
    calf_value* five = number(5);
    calf_value* counter = calf_new_object(engine, "Counter", &five, 1);
    EXPECT_EQ(calf_as_int(calf_call_method(engine, counter, "add", &five, 1)), 10);
    EXPECT_TRUE(calf_set_field(engine, counter, "n", text("3")));
    EXPECT_EQ(calf_as_int(calf_get_field(engine, counter, "n")), 3);
    EXPECT_FALSE(calf_set_field(engine, counter, "n", text("x")));
    EXPECT_EQ(calf_get_field(engine, counter, "secret"), nullptr);
    EXPECT_EQ(show(call("Counter::name")), "\"Counter\"");
    EXPECT_EQ(calf_as_int(calf_call_value(engine, run("return fn($x) => $x ** 2;"), &five, 1)), 25);
    EXPECT_EQ(show(call("missing")), "Call to undefined function missing()");
}

TEST_F(Api, GlobalsAreNeverMovedOutOfSight) {
    define("peek(): mixed", [&](auto&) { return calf_get_global(engine, "list"); });
    calf_set_global(engine, "size", number(100));
    run(R"(function grow($a) { echo count(peek()); $a[] = 1; throw new Exception(); }
           $list = range(1, $size); $list = grow($list);)");
    EXPECT_EQ(output, "100");
    EXPECT_EQ(calf_array_count(calf_get_global(engine, "list")), 100U);
    EXPECT_EQ(show(calf_get_global(engine, "nothing")), "Undefined global variable $nothing");
}

TEST_F(Api, ReturnsExceptions) {
    EXPECT_EQ(failure_of("\nthrow new DomainException('bad', 7);"), CALF_ERROR_EXCEPTION);
    const calf_error* error = calf_last_error(engine);
    EXPECT_STREQ(calf_error_message(error), "bad");
    EXPECT_STREQ(calf_error_file(error), "test");
    EXPECT_EQ(calf_error_line(error), 2U);
    EXPECT_EQ(calf_error_code(error), 7);
    EXPECT_STREQ(calf_class_name(calf_error_exception(error)), "DomainException");
    EXPECT_EQ(output, "");
}

TEST_F(Api, SurvivesEachKindOfError) {
    const std::pair<const char*, calf_kind> cases[] = {
        {"echo 1 +;", CALF_ERROR_COMPILE},
        {"break;", CALF_ERROR_COMPILE},
        {"error_reporting(E_ALL & ~E_DEPRECATED); trigger_error('no', E_USER_ERROR);", CALF_ERROR_FATAL},
        {"error_reporting(0); trigger_error('no', E_USER_ERROR);", CALF_ERROR_FATAL},
        {"str_repeat('x', 1 << 30);", CALF_ERROR_MEMORY_LIMIT},
        {"try { exit(3); } finally { echo 'finally'; }", CALF_ERROR_EXIT},
    };
    run("class Noisy { function __destruct() { echo '.'; } }");
    for (const auto& [code, expected] : cases) {
        EXPECT_EQ(failure_of(code), expected) << code;
        run("new Noisy;");
        EXPECT_EQ(std::exchange(output, ""), ".") << code;
    }
    EXPECT_EQ(calf_error_code(calf_last_error(engine)), 3);
}

TEST_F(Api, RefusesMisuse) {
    const Host other;
    EXPECT_EQ(show(other.number(1)), "A value belongs to another engine");
    EXPECT_EQ(show(calf_run_string(engine, nullptr, nullptr)), "A text is NULL");
    EXPECT_EQ(show(calf_call(engine, "time", nullptr, 1)), "The arguments are NULL");
    EXPECT_EQ(show(calf_array_get(engine, number(1), number(0))), "The value is not an array");
    EXPECT_FALSE(calf_configure(engine, "no.such", "1"));
    EXPECT_EQ(kind(), CALF_ERROR_USAGE);
    EXPECT_FALSE(calf_configure(engine, "extension", "/missing.so"));
    EXPECT_NE(message().find("No such file"), std::string::npos) << message();
    EXPECT_EQ(calf_new_null(nullptr), nullptr);
    EXPECT_TRUE(calf_configure(engine, "precision", "3"));
    EXPECT_EQ(show(run("return (string) M_PI;")), "\"3.14\"");
}

TEST_F(Api, NativeFunctionsFollowTheirSignature) {
    ASSERT_TRUE(
        define("app\\Gather(int $a, string $b = 'x', float ...$rest): array", [&](const Arguments& given) {
            calf_value* list = calf_new_array(engine);
            for (const calf_value* argument : given) {
                calf_array_append(engine, list, argument);
            }
            return list;
        }));
    EXPECT_EQ(show(run("namespace App; return [gather('1'), gather(b: 2, a: 3), gather(1, 'y', '.5')];")),
              R"([[1,"x"],[3,"2"],[1,"y",0.5]])");
    EXPECT_EQ(show(run("app\\gather([]);")),
              "app\\Gather(): Argument #1 ($a) must be of type int, array given");
    EXPECT_EQ(show(run("app\\gather();")), "app\\Gather() expects at least 1 argument, 0 given");

    define("same($x): int", [](const Arguments& given) { return given[0]; });
    define("nothing($x): void", [](const Arguments& given) { return given[0]; });
    EXPECT_EQ(show(run("return [same(4), nothing(null)];")), "[4,null]");
    EXPECT_EQ(show(run("same('4');")), "same(): Return value must be of type int, string returned");
    EXPECT_EQ(failure_of("nothing(1);"), CALF_ERROR_EXCEPTION);
}

TEST_F(Api, RefusesBadSignatures) {
    for (const char* signature : {"", "f", "1f()", "a\\()", "strlen($s)", "f(", "f(&$x)", "f($x = new A)",
                                  "f($x, $x)", "f(): self", "f(void $x)"}) {
        EXPECT_FALSE(define(signature, nullptr)) << signature;
    }
    EXPECT_TRUE(define("f(?iterable $x = [1])", [](const Arguments& given) { return given[0]; }));
    EXPECT_EQ(show(call("f")), "[1]");
    EXPECT_EQ(output, "");
}

TEST_F(Api, ExceptionsCrossNativeFunctions) {
    define("fail()", [&](auto&) { return calf_throw(engine, "RangeException", "far"); });
    define("forget()", [](auto&) { return nullptr; });
    define("relay(callable $f)", [&](auto& given) { return calf_call_value(engine, given[0], nullptr, 0); });
    define("swallow(callable $f)",
           [&](auto& given) { return text(show(calf_call_value(engine, given[0], nullptr, 0))); });
    EXPECT_EQ(show(run("try { relay('fail'); } catch (RangeException $e) { return $e->getMessage(); }")),
              "\"far\"");
    EXPECT_EQ(show(run("return swallow('fail');")), "\"far\"");
    EXPECT_EQ(calf_last_error(engine), nullptr);
    EXPECT_EQ(show(run("forget();")), "forget(): Returned no value");

    EXPECT_EQ(failure_of("swallow(fn() => exit(2)); echo 'after';"), CALF_ERROR_EXIT);
    EXPECT_EQ(failure_of("function again() { relay('again'); } again();"), CALF_ERROR_EXCEPTION);
    EXPECT_EQ(output, "");
}

TEST_F(Api, CxxExceptionsOfTheHostBecomeFatalErrors) {
    define("oops()", [](auto&) -> calf_value* { throw std::runtime_error("oops"); });
    EXPECT_EQ(failure_of("oops();"), CALF_ERROR_FATAL);
    EXPECT_EQ(show(run("return 1;")), "1");
}

TEST_F(Api, NativeFunctionsRunCodeInAnyEngine) {
    const Host other;
    define("inner()", [&](auto&) {
        calf_destroy(engine);
        return run("$x = 2; return $x + $GLOBALS['x'] + " + other.show(other.run("return 100;")) + ";");
    });
    EXPECT_EQ(show(run("$x = 10; return [inner(), $x];")), "[112,10]");
}

TEST_F(Api, WarningsArePrintedOrHandled) {
    run("echo $a;");
    EXPECT_EQ(std::exchange(output, ""), "\nWarning: Undefined variable $a in test on line 1\n");
    collect_warnings();
    run("echo $b, @$c;");
    EXPECT_EQ(warnings, std::vector<std::string>{"Undefined variable $b"});
    EXPECT_EQ(output, "");
}

TEST_F(Api, ReleasingRunsDestructorsAndKeepsTheLastError) {
    collect_warnings();
    calf_value* object =
        run("return new class { function __destruct() { echo 'gone'; throw new Error('late'); } };");
    call("missing");
    calf_release(object);
    EXPECT_EQ(output, "gone");
    EXPECT_EQ(message(), "Call to undefined function missing()");
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].starts_with("Uncaught Error: late"));
}

TEST_F(Api, AHandlerCanReleaseButNotRun) {
    struct Context {
        calf_engine* engine;
        calf_value* held;
        std::string log;
    } context{engine, run("return new class { function __destruct() { echo 'gone'; } };")};
    const auto handler = [](const char* bytes, size_t size, void* data) {
        auto& state = *static_cast<Context*>(data);
        calf_release(std::exchange(state.held, nullptr));
        state.log.append(bytes, size).append(calf_new_null(state.engine) == nullptr ? "," : "!");
    };
    calf_set_output_handler(engine, handler, &context);
    run("echo 1; echo $argc;");
    EXPECT_EQ(context.log, "1,0,gone,");
}

TEST_F(Api, DestroyingEndsTheScript) {
    run(R"(ob_start(); register_shutdown_function(fn() => print 'shutdown ');
           $held = new class { function __destruct() { echo 'destructor'; } }; [STDIN, STDOUT, STDERR];)");
    EXPECT_EQ(output, "");
    destroy();
    EXPECT_EQ(output, "shutdown destructor");
    EXPECT_NE(fcntl(STDERR_FILENO, F_GETFD), -1);
}

TEST_F(Api, TheMemoryLimitHolds) {
    ASSERT_TRUE(calf_set_memory_limit(engine, 4 << 20));
    run("function fill() { for ($a = [];;) $a[] = str_repeat('x', 10000); }");
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(failure_of("ini_set('memory_limit', '-1'); fill();"), CALF_ERROR_MEMORY_LIMIT);
        EXPECT_TRUE(message().starts_with("Allowed memory size of 4194304 bytes")) << message();
    }
    EXPECT_EQ(text(std::string(5 << 20, 'x')), nullptr);
    EXPECT_TRUE(calf_set_memory_limit(engine, 0));
    EXPECT_NE(text(std::string(5 << 20, 'x')), nullptr);
}

TEST_F(Api, TheTimeLimitStopsEveryKindOfWait) {
    for (const char* code :
         {"set_time_limit(0); for (;;);", "a: goto a;", "sleep(1000);",
          "function f($n) { if ($n) { f($n - 1); f($n - 1); } } f(100);",
          "levenshtein(str_repeat('a', 1 << 20), str_repeat('b', 1 << 20));",
          "hash_pbkdf2('md5', '', '', 4000000000);", "iterator_count((function () { for (;;) yield; })());",
          "for ($a = $b = [], $i = 0; $i < 100; ++$i) { $a = [$a, $a]; $b = [$b, $b]; } echo $a == $b;"}) {
        calf_set_time_limit(engine, 5);
        EXPECT_EQ(failure_of(code), CALF_ERROR_TIME_LIMIT) << code;
        EXPECT_EQ(message(), "Time limit of 5 ms exceeded");
    }
    calf_set_time_limit(engine, UINT64_MAX);
    EXPECT_EQ(show(run("return 1;")), "1");
}

TEST_F(Api, MaxExecutionTimeIsFatal) {
    EXPECT_EQ(failure_of("set_time_limit(1); try { for (;;); } finally { echo 'finally'; }"),
              CALF_ERROR_TIME_LIMIT);
    EXPECT_EQ(message(), "Maximum execution time of 1 second exceeded");
    EXPECT_EQ(output, "");
}

TEST_F(Api, AnInterruptCannotBeCaught) {
    define("stop()", [&](auto&) {
        calf_interrupt(engine);
        return calf_new_null(engine);
    });
    EXPECT_EQ(failure_of("try { stop(); for (;;); } catch (Throwable) { echo 1; } finally { echo 2; }"),
              CALF_ERROR_INTERRUPTED);
    EXPECT_EQ(output, "");
    calf_interrupt(engine); // Nothing is running.
    EXPECT_EQ(failure_of("for ($i = 0; $i < 9; ++$i) usleep(1); exit;"), CALF_ERROR_EXIT);
}

} // namespace
} // namespace calf
