#pragma once

#include <string_view>

#include "engine/engine.h"

namespace calf {

// The script that the command was given, which may be in no file. Both texts must outlive the engine.
struct MainScript {
    std::string_view name;
    std::string_view source;
    bool starts_in_code = false;
};

// After each error that is shown, writes its line of source to standard error, with a caret and perhaps a
// suggestion. An error that repeats gets this once.
void show_error_hints(Engine& engine, MainScript script);

} // namespace calf
