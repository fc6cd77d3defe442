#include <gtest/gtest.h>
#include <pthread.h>

#include <atomic>
#include <thread>

#include "tests/api/host.h"

namespace calf {
namespace {

#ifdef NDEBUG
constexpr size_t kSmallStack = size_t{256} << 10;
#else
constexpr size_t kSmallStack = size_t{8} << 20; // Unoptimized, one frame of the dispatch loop is 250 KB.
#endif

void on_stack_of(size_t bytes, std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    const auto start = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

std::string repeated(const std::string& text, int times) {
    std::string result;
    for (int count = 0; count < times; ++count) {
        result += text;
    }
    return result;
}

// Touches each area that has state of its own.
constexpr const char* kBusyScript = R"(
    enum Suit: string { case Hearts = 'H'; }
    class Node { public $next; }
    function numbers($n) { static $calls = 0; ++$calls; for ($i = 0; $i < $n; ++$i) yield $i; }
    mt_srand($seed);
    $text = '';
    foreach (numbers(50) as $i) {
        $node = new Node; $node->next = $node;
        try { throw new Exception(sprintf('%05.1f', mt_rand(0, 999) / 10)); }
        catch (Exception $e) { $text .= preg_replace('/(?<=\d)\./', ',', $e->getMessage()) . ' '; }
    }
    gc_collect_cycles();
    $text .= preg_match('/^(a+)+$/', str_repeat('a', 5000) . 'b');
    $words = preg_split('/ +/', mb_strtoupper($text . 'é') . strtok('a b', ' ') . date('Y', 0));
    usort($words, 'strnatcmp');
    ob_start(); var_dump(unserialize(serialize(Suit::from('H'))), $undefined);
    return md5(json_encode($words) . ob_get_clean()) . crc32($text);
)";

std::string run_busy_script(int seed) {
    const Host host;
    calf_set_time_limit(host.engine, 600000);
    calf_set_global(host.engine, "seed", host.number(seed));
    const char* result = calf_as_string(host.run(kBusyScript), nullptr);
    EXPECT_NE(result, nullptr) << host.message();
    return result != nullptr ? result : "";
}

TEST(Threads, EnginesRunSideBySide) {
    constexpr int kEngines = 4;
    std::vector<std::string> results(kEngines);
    std::vector<std::jthread> threads;
    for (int seed = 0; seed < kEngines; ++seed) {
        threads.emplace_back([&results, seed] { results[seed] = run_busy_script(seed); });
    }
    threads.clear();
    for (int seed = 0; seed < kEngines; ++seed) {
        EXPECT_EQ(results[seed], run_busy_script(seed));
    }
    EXPECT_NE(results[0], results[1]);
}

TEST(Threads, AnEngineMovesBetweenThreads) {
    std::unique_ptr<Host> host;
    calf_value* generator = nullptr;
    std::jthread([&] {
        host = std::make_unique<Host>();
        generator = host->run("set_time_limit(600); return (function () { for ($i = 0;;) yield ++$i; })();");
    }).join();
    for (int64_t expected = 2; expected < 5; ++expected) {
        std::jthread([&] {
            calf_value* sent = host->number(0);
            EXPECT_EQ(calf_as_int(calf_call_method(host->engine, generator, "send", &sent, 1)), expected);
        }).join();
    }
    std::jthread([&] { host.reset(); }).join();
}

TEST(Threads, AnotherThreadInterrupts) {
    Host host;
    std::atomic<bool> has_started;
    host.define("started()", [&](auto&) {
        has_started = true;
        has_started.notify_one();
        return calf_new_null(host.engine);
    });
    for (const char* code : {"started(); for (;;);", "started(); sleep(PHP_INT_MAX);"}) {
        has_started = false;
        const std::jthread interrupter([&] {
            has_started.wait(false);
            calf_interrupt(host.engine);
        });
        EXPECT_EQ(host.failure_of(code), CALF_ERROR_INTERRUPTED) << code;
    }
}

std::string at_many_depths(const std::string& statement) {
    return "function f($n) { if ($n % 20 == 0) " + statement + " array_map('f', [$n + 1]); } f(0);";
}

TEST(Threads, ASmallStackNeverOverflows) {
    const std::string deep_list =
        "for ($a = [], $b = [], $i = 0; $i < 10000; ++$i) { $a = [$a]; $b = [$b]; } ";
    const std::string scripts[] = {
        "function f() { array_map('f', [1]); } f();",
        "class A { function __toString() { return \"$this\"; } } echo new A;",
        "function g() { foreach (g() as $x) yield; } g()->current();",
        "return " + repeated("(", 1900) + "1" + repeated(")", 1900) + ";",
        "return " + repeated("[", 900) + "$argc" + repeated("]", 900) + ";",
        "return $argc" + repeated(" + $argc", 5000) + ";",
        repeated("if ($argc) {", 900) + repeated("}", 900),
        repeated("if ($argc) $x = 1;", 2000),
        deep_list + "unset($a);",
        deep_list + "return $a == $b;",
        deep_list + "serialize($a);",
        deep_list + "$o = new stdClass; $o->a = [$a, $o]; unset($o, $a); gc_collect_cycles();",
        "json_decode(str_repeat('[', 10000), true, 20000);",
        "unserialize(str_repeat('a:1:{i:0;', 4000));",
        "preg_match('/' . str_repeat('(', 240) . 'a' . str_repeat(')', 240) . '(?=b)/', 'ab');",
        "preg_match('/' . str_repeat('(?:', 5000) . '/', 'ab');",
        // These run at many depths, so also where little is left.
        at_many_depths("preg_match('/' . str_repeat('(', 240) . \"a+$n\" . str_repeat(')', 240) . '/', "
                       "str_repeat('a', 3000));"),
        at_many_depths("glob('/none/' . str_repeat('*/', 2000));"),
        at_many_depths("glob('/none/' . str_repeat('{a}', 1300), GLOB_BRACE);"),
    };
    for (const std::string& code : scripts) {
        on_stack_of(kSmallStack, [&] {
            const Host host;
            host.run(code);
            EXPECT_EQ(host.show(host.run("return array_map(fn($x) => $x + 1, [1]);")), "[2]")
                << code.substr(0, 80);
        });
    }
}

} // namespace
} // namespace calf
