#pragma once

#include "cli/options.h"

// The actions that need an engine.
namespace calf {

// Runs or dumps the script, and ends the process.
[[noreturn]] void run_script(const CommandLine& line);

// The REPL. Returns the exit status.
int interact(const CommandLine& line);

// -l. Returns the exit status.
int check_files(const CommandLine& line);

} // namespace calf
