#include "tests/support/harness.h"

#include <utility>

#include "runtime/output/output.h"

namespace calf {

std::string run_php(std::string_view code, EngineOptions options) {
    Core* const outer = current_core;
    std::string output;
    {
        Engine engine(options);
        engine.configure("fatal_error_backtraces", "0");
        engine.set_output([&output](std::string_view text) { output += text; });
        if (code.starts_with("<?php")) {
            engine.run_file(code, "test.php");
        } else {
            engine.run_code(code, "test.php");
        }
        engine.shut_down();
        EXPECT_EQ(engine.find_leaks(), "") << code;
    }
    current_core = outer;
    return output;
}

RuntimeTest::RuntimeTest() {
    engine.configure("fatal_error_backtraces", "0");
    engine.set_output([this](std::string_view text) { output += text; });
}

std::string RuntimeTest::run(std::string_view code) {
    engine.run_code(code, "test.php");
    flush_output();
    return std::exchange(output, {});
}

} // namespace calf
