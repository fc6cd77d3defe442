#include "engine/command/command.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include "runtime/binding/library.h"
#include "runtime/calls/callbacks.h"
#include "runtime/collector/collector.h"
#include "runtime/errors/errors.h"
#include "runtime/lifecycle/shutdown.h"
#include "runtime/loading/modules.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"
#include "runtime/output/output_buffers.h"
#include "runtime/output/standard_output.h"
#include "runtime/settings/extensions.h"
#include "runtime/support/huge_pages.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// The signal's action is the default again, so it ends the process when this returns.
void flush_and_die(int signal) {
    if (current_core != nullptr) StandardOutput::current().flush_before_dying();
    std::raise(signal);
}

[[noreturn]] void report_no_memory() {
    std::fputs("calf: out of memory\n", stderr);
    std::_Exit(StandardOutput::kFailureStatus);
}

StandardOutput& standard_output_of(Engine& engine) {
    engine.runtime();
    return StandardOutput::current();
}

} // namespace

bool check_syntax(Engine& engine, std::string_view source, std::string_view name) {
    Runtime& state = engine.runtime();
    try {
        state.loader->load(source, state.intern(name), Loader::Start::InText);
        return true;
    } catch (const Unwind&) {
        handle_uncaught();
        return false;
    }
}

void start_as_configured(Engine& engine) {
    Runtime& state = engine.runtime();
    std::string names = lowercase(*state.settings.get("disable_functions"));
    for (char* name = std::strtok(names.data(), ", "); name != nullptr; name = std::strtok(nullptr, ", ")) {
        state.library->disable_function(name);
    }
    const std::string handler = *state.settings.get("output_handler");
    const int64_t size = state.settings.get_int("output_buffering");
    if (handler.empty() && size == 0) return;
    engine.run_reporting_errors([&] {
        OutputBuffer buffer{.name = handler.empty() ? "default output handler" : handler,
                            .chunk_size = handler.empty() && size > 1 ? static_cast<size_t>(size) : 0};
        if (!handler.empty()) buffer.handler = require_callback(handler);
        OutputBuffers::current().push(std::move(buffer));
    });
}

bool has_extension(Engine& engine, std::string_view name) {
    engine.runtime();
    return is_built_in_extension(name);
}

void stress_collector(Engine& engine) {
    engine.runtime();
    stress_collector();
}

void keep_output_on_signals(Engine& engine) {
    standard_output_of(engine); // Made now, since a handler may not allocate.
    for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGXCPU}) {
        struct sigaction action {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_DFL) continue; // As under nohup.
        action.sa_handler = flush_and_die;
        action.sa_flags = SA_RESETHAND;
        sigaction(signal, &action, nullptr);
    }
}

// No PHP code runs, since that would allocate.
void exit_for_lack_of_memory() {
    std::set_new_handler(report_no_memory); // An engine that has printed nothing allocates to flush.
    if (current_core != nullptr) StandardOutput::current().flush();
    report_no_memory();
}

int output_error(Engine& engine) {
    return standard_output_of(engine).error();
}

void find_modules_near_command(std::span<const char* const> folders) {
    set_module_folders(folders);
}

// mimalloc fills one large mapping from its low end. A script that gets past the first few megabytes of that
// would spend much of its time in page faults, and a small one should not pay for a huge page.
void prefer_huge_pages_when_grown() {
    const auto first_block = std::make_unique<char>();
    const uintptr_t first_page = reinterpret_cast<uintptr_t>(first_block.get()) & ~(kHugePage - 1);
    prefer_huge_pages(first_page + 3 * kHugePage, 13 * kHugePage);
}

} // namespace calf
