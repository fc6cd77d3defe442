#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "engine/engine.h"
#include "runtime/model/runtime.h"

namespace calf {

// Runs the code, with or without its <?php tag, in an engine of its own, and returns what it printed.
// The test fails if the run leaks.
std::string run_php(std::string_view code, EngineOptions options = {});

// A test with a current engine, for making values and calling the runtime.
class RuntimeTest : public testing::Test {
protected:
    RuntimeTest();

    // Runs code without a <?php tag in this engine, and returns what it printed.
    std::string run(std::string_view code);

    std::string output;
    Engine engine;
};

} // namespace calf
