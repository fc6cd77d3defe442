#include "engine/engine.h"

#include "engine/call_statistics.h"
#include "engine/leaks.h"
#include "engine/listing.h"
#include "engine/source_texts.h"
#include "engine/superglobals.h"
#include "engine/unit_loader.h"
#include "library/library.h"
#include "runtime/binding/library.h"
#include "runtime/lifecycle/shutdown.h"
#include "runtime/limits/interrupts.h"
#include "runtime/loading/includes.h"
#include "runtime/output/output.h"
#include "vm/fibers/fiber.h"
#include "vm/generators/generator.h"
#include "vm/machine.h"

namespace calf {

Engine::Engine(EngineOptions options)
    : runtime_(std::make_unique<Runtime>()),
      machine_(std::make_unique<Machine>(options.stresses_inlining ? 1 : Machine::kHotCallCount)),
      loader_(std::make_unique<UnitLoader>(OptimizerOptions{.optimize = options.optimize,
                                                            .moves = options.moves,
                                                            .call_analysis = options.call_analysis,
                                                            .checks_types = options.checks_types})) {
    runtime_->executor = machine_.get();
    runtime_->loader = loader_.get();
    runtime_->native_stack_bytes = options.native_stack_bytes;
    runtime_->native_stack_limit =
        static_cast<const char*>(__builtin_frame_address(0)) - options.native_stack_bytes;
    if (!options.optimize || !options.moves) {
        runtime_->deferral = Deferral::never();
    } else if (options.stresses_deferral) {
        runtime_->deferral = Deferral::always();
    }
    add_builtins(*runtime_->library);
    add_generator_builtins(*runtime_->library);
    add_fiber_builtins(*runtime_->library);
}

Engine::~Engine() {
    Runtime& state = runtime();
    if (guest_ != nullptr) guest_->shut_down();
    state.release_values();
}

Runtime& Engine::runtime() {
    current_core = runtime_.get();
    return *runtime_;
}

bool Engine::configure(std::string_view name, std::string_view value) {
    bool is_accepted = false;
    run_reporting_errors([&] { is_accepted = runtime_->settings.set(name, value); });
    return is_accepted;
}

void Engine::set_arguments(const std::vector<std::string>& arguments) {
    run_reporting_errors([&] { set_superglobals(arguments); });
}

void Engine::set_output(std::function<void(std::string_view)> sink) {
    run_reporting_errors([&] { set_output_sink(std::move(sink)); });
}

void Engine::run_reporting_errors(const std::function<void()>& work) {
    runtime().start_reader();
    try {
        work();
    } catch (const Unwind&) {
        // What was thrown is in the Core.
    }
    handle_uncaught();
}

void Engine::run_configured_file(std::string_view setting) {
    const std::string path = *runtime_->settings.get(setting);
    if (!path.empty()) machine_->run(*load_inclusion(IncludeKind::Require, *String::make(path)).unit);
}

void Engine::run_file(std::string_view source, std::string_view path) {
    run_reporting_errors([&] {
        const String& file = runtime_->intern(path);
        note_included_file(file);
        run_configured_file("auto_prepend_file");
        machine_->run(*loader_->load(unpack_script(source, path), file, Loader::Start::InText));
        run_configured_file("auto_append_file");
    });
}

void Engine::run_code(std::string_view code, std::string_view name) {
    run_reporting_errors(
        [&] { machine_->run(*loader_->load(code, runtime_->intern(name), Loader::Start::InCode)); });
}

bool Engine::dump(std::string_view source, std::string_view path, bool starts_in_code,
                  const DumpOptions& options) {
    const Loader::Start start = starts_in_code ? Loader::Start::InCode : Loader::Start::InText;
    bool picks_any = true;
    run_reporting_errors([&] {
        SourceTexts::current().keep(path, source);
        const std::string listing =
            list_unit(*loader_->load(source, runtime_->intern(path), start), options, loader_->options());
        picks_any = !listing.empty();
        echo(listing);
    });
    return picks_any;
}

void Engine::interrupt() noexcept {
    request_interrupt(*runtime_, Interrupt::Requested);
}

std::string Engine::describe_calls() {
    runtime();
    return describe_call_statistics();
}

int Engine::shut_down() {
    const Runtime& state = runtime();
    calf::shut_down();
    if (guest_ != nullptr) guest_->shut_down();
    return state.exit_status;
}

std::string Engine::find_leaks() {
    Runtime& state = runtime();
    const std::string of_extensions = guest_ != nullptr ? guest_->describe_leaks() : "";
    return of_extensions + release_and_describe_leaks(state);
}

} // namespace calf
