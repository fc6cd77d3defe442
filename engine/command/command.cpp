#include "engine/command/command.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "runtime/collector/collector.h"
#include "runtime/environment/errors.h"
#include "runtime/environment/shutdown.h"
#include "runtime/environment/standard_output.h"
#include "runtime/execution/services.h"
#include "runtime/runtime.h"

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

} // namespace calf
