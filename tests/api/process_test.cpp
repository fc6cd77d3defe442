// What an engine must not assume of its host's process, or do to it.

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/api/host.h"

namespace calf {
namespace {

#ifdef CALF_SYSTEM_ALLOCATOR
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

[[noreturn]] void end_child() {
    std::fflush(stdout);
    _exit(testing::Test::HasFailure() ? 1 : 0);
}

void expect_success_of(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
}

pid_t start_child() {
    constexpr unsigned kSecondsUntilHung = 120;
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) alarm(kSecondsUntilHung);
    return child;
}

void in_child(const std::function<void()>& work) {
    const pid_t child = start_child();
    if (child != 0) return expect_success_of(child);
    work();
    end_child();
}

void cap_address_space(size_t more_bytes) {
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit cap{pages * getpagesize() + more_bytes, RLIM_INFINITY};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &cap), 0);
}

TEST(Process, TheHostsLocaleIsNotTheScripts) {
    std::string folder = testing::TempDir() + "calf-locale-XXXXXX";
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    ASSERT_EQ(std::system(
                  ("localedef -i de_DE -f ISO-8859-1 " + folder + "/de && cd " + folder + " && touch a.x B.x")
                      .c_str()),
              0);
    in_child([&] {
        setenv("LOCPATH", folder.c_str(), 1);
        ASSERT_NE(std::setlocale(LC_ALL, "de"), nullptr);
        Host host;
        host.define("point()", [&](auto&) { return host.text(std::localeconv()->decimal_point); });
        calf_set_global(host.engine, "folder", host.text(folder));
        EXPECT_EQ(
            host.show(host.run("return [round(1.5e30, -25), is_infinite('1.5e999'), +'1.5e-999', point(),"
                               "array_map('basename', glob(\"$folder/*.x\"))];")),
            R"([1.5e+30,true,0,",",["B.x","a.x"]])");
        EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    });
    std::filesystem::remove_all(folder);
}

TEST(Process, ScriptsRunCommandsOnlyIfTheHostAllowsIt) {
    const Host host;
    for (const char* code : {"exec('true');", "popen('true', 'r');", "proc_open(['true'], [], $pipes);"}) {
        EXPECT_EQ(host.failure_of(code), CALF_ERROR_EXCEPTION) << code;
    }
    EXPECT_EQ(host.message(), "proc_open() has been disabled by the host");
    calf_allow_processes(host.engine, true);
    EXPECT_EQ(host.show(host.run("return exec('echo allowed');")), R"("allowed")");
    calf_allow_processes(host.engine, false);
    EXPECT_EQ(host.failure_of("exec('true');"), CALF_ERROR_EXCEPTION);
}

TEST(Process, AHostsScriptsFindTheModules) {
    const Host host;
    EXPECT_EQ(host.show(host.run("return (string) simplexml_load_string('<a>xml</a>');")), R"("xml")");
    EXPECT_EQ(
        host.show(host.run("return (new PDO('sqlite::memory:'))->query('select 6 * 7')->fetchColumn();")),
        "42");
}

TEST(Process, TimeLimitsHoldAfterFork) {
    if (kIsSanitized) GTEST_SKIP(); // TSan allows no new thread in such a child.
    auto host = std::make_unique<Host>();
    calf_set_time_limit(host->engine, 20);
    EXPECT_EQ(host->failure_of("for (;;);"), CALF_ERROR_TIME_LIMIT);
    in_child([&] { host.reset(); });
    in_child([&] {
        EXPECT_EQ(host->failure_of("for (;;);"), CALF_ERROR_TIME_LIMIT);
        host.reset();
    });
    EXPECT_EQ(host->failure_of("for (;;);"), CALF_ERROR_TIME_LIMIT);
}

TEST(Process, TimeLimitsHoldWhenANativeFunctionForks) {
    if (kIsSanitized) GTEST_SKIP(); // TSan allows no new thread in such a child.
    Host host;
    pid_t child = -1;
    host.define("fork()", [&](auto&) { return host.number(child = start_child()); });
    const calf_kind failure = host.failure_of("set_time_limit(1); if (fork() == 0) for (;;);");
    if (child != 0) return expect_success_of(child);
    EXPECT_EQ(failure, CALF_ERROR_TIME_LIMIT);
    end_child();
}

TEST(Process, AScriptCannotCloseTheStandardDescriptors) {
    in_child([] {
        ASSERT_EQ(dup2(STDERR_FILENO, STDIN_FILENO), STDIN_FILENO);
        const Host host;
        EXPECT_EQ(host.show(host.run(
                      "return [fclose(STDIN), fclose(STDOUT), fclose(STDERR), is_resource(STDOUT)];")),
                  "[true,true,true,false]");
        for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
            EXPECT_NE(fcntl(descriptor, F_GETFD), -1);
        }
    });
}

TEST(Process, APipeWithNoReaderRaisesNoSignal) {
    in_child([] {
        std::signal(SIGPIPE, SIG_DFL);
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        close(ends[0]);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        for (const char* code :
             {"echo 'lost';", "fwrite(STDOUT, 'lost');", "error_log('lost');", "error_log('lost', 4);"}) {
            const Host host;
            calf_set_output_handler(host.engine, nullptr, nullptr);
            host.run(code);
        }
        sigset_t blocked;
        pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
        EXPECT_EQ(sigismember(&blocked, SIGPIPE), 0);
    });
}

TEST(Process, ManyEnginesFitUnderACapOnAddressSpace) {
    if (kIsSanitized) GTEST_SKIP();
    in_child([] {
        cap_address_space(size_t{200} << 20);
        const std::array<Host, 16> hosts;
        for (const Host& host : hosts) {
            ASSERT_NE(host.engine, nullptr);
            EXPECT_EQ(
                host.show(host.run("function f($n) { return $n ? f($n - 1) + 1 : 0; } return f(20000);")),
                "20000");
        }
    });
}

TEST(Process, ATimeLimitStopsOneLongMatchOrSort) {
    // Each would take hours.
    for (const char* code : {
             "preg_match('/(?=[ab]*+c)a|x/', str_repeat('a', 1 << 24));",
             "preg_match('/^(?=.*?a*+[bc])/', str_repeat('a', 1 << 24));",
             "ini_set('pcre.backtrack_limit', 4000000000); preg_match('/^(?=(a+)+$)/', str_repeat('a', 99) . "
             "'b');",
             "ini_set('pcre.jit', 0); preg_replace('/(?=[ab]*+c)a|x/', '', str_repeat('a', 1 << 24));",
             "$a = array_fill(0, 1 << 19, str_repeat('a', 1 << 24)); $a[] = $a[0] . 'b';"
             "for ($i = 0; $i < 1 << 19; $i += 2) $a[$i] = end($a); sort($a);",
             "$a = array_fill(0, 1 << 19, '0.' . str_repeat('1', 1 << 24)); sort($a, SORT_NUMERIC);",
         }) {
        const Host host;
        calf_set_time_limit(host.engine, 300);
        EXPECT_EQ(host.failure_of(code), CALF_ERROR_TIME_LIMIT) << code;
    }
}

} // namespace
} // namespace calf
