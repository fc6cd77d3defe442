#include <string>

#include "runtime/model/symbol_table.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

using Leaks = RuntimeTest;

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

} // namespace
} // namespace calf
