#pragma once

#include "engine/engine.h"

namespace calf {

class Prompt;

// Gives the engine calf_breakpoint(), which opens the REPL in the scope that calls it.
void add_breakpoint_function(Engine& engine);
// For an engine that runs in the REPL already. Any other opens a prompt of its own, on the terminal.
void open_breakpoints_at(Engine& engine, Prompt& prompt);

} // namespace calf
