#pragma once

#include <span>
#include <string_view>

#include "engine/engine.h"

// What the calf command asks of an engine, and a program that embeds one does not.
namespace calf {

// Compiles the source and runs none of it. Errors are shown as in a run, and make the result false.
bool check_syntax(Engine& engine, std::string_view source, std::string_view name);

// Acts on the settings that count only before a script starts: disable_functions and the output buffer.
void start_as_configured(Engine& engine);

// Whether the extension is built in.
bool has_extension(Engine& engine, std::string_view name);

// Makes the engine collect cycles at every chance.
void stress_collector(Engine& engine);

// Has the signals that end a process first write out what this thread's current engine has batched.
void keep_output_on_signals(Engine& engine);

// Ends the process as a fatal error does, after the output so far. It can be the new-handler.
[[noreturn]] void exit_for_lack_of_memory();

// The errno with which writing to standard output failed, or 0.
int output_error(Engine& engine);

// As set_module_folders().
void find_modules_near_command(std::span<const char* const> folders);

// For a process whose `new` is mimalloc's, before it has allocated much.
void prefer_huge_pages_when_grown();

} // namespace calf
