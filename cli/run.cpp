#include "cli/run.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "cli/script.h"
#include "cli/settings.h"
#include "embed/zend/extensions.h"
#include "engine/command/command.h"
#include "engine/command/error_hints.h"
#include "engine/command/gaps.h"
#include "engine/command/messages.h"
#include "engine/command/stack_size.h"
#include "engine/copies/copy_report.h"
#include "repl/breakpoint.h"
#include "repl/repl.h"

namespace calf {
namespace {

// After the settings, some of which may be the extensions' own.
void load_extensions(Engine& engine, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        const std::string refusal = has_extension(engine, path) ? "" : load_extension(engine, path);
        if (refusal.empty()) continue;
        engine.shut_down();
        complain(refusal);
        std::exit(kUsageError);
    }
}

void prepare(Engine& engine, const CommandLine& line, const std::string& script_name) {
    if (line.copy_report != CommandLine::CopyReport::None || line.max_copied_bytes)
        start_logging_copies(true);
    add_breakpoint_function(engine);
    if (line.stresses_collector) stress_collector(engine);
    load_extensions(engine, apply_settings(engine, line));
    start_as_configured(engine);
    std::vector<std::string> arguments = line.arguments;
    arguments.insert(arguments.begin(), script_name);
    engine.set_arguments(arguments);
}

void hint_on_terminal(Engine& engine, const Script& script) {
    if (isatty(STDERR_FILENO) != 0)
        show_error_hints(engine, {script.path, script.source, script.starts_in_code});
}

// Returns whether the run stayed within --max-copied.
bool report_copies(const CommandLine& line) {
    using enum CommandLine::CopyReport;
    const bool is_within_limit = !line.max_copied_bytes || copied_bytes() <= *line.max_copied_bytes;
    if (line.copy_report == Json) {
        print_report(describe_copies_as_json());
    } else if (line.copy_report == Text || !is_within_limit) {
        print_report(describe_copies());
    }
    if (!is_within_limit && line.copy_report != Json)
        complain(
            fmt::format("copied {} bytes, over the limit of {}", copied_bytes(), *line.max_copied_bytes));
    return is_within_limit;
}

// Ends the script, and makes the reports that were asked for. Returns the exit status.
int finish(Engine& engine, const CommandLine& line, const Script& script, ProfiledRun* profiled) {
    int status = engine.shut_down();
    if (profiled != nullptr) status = profiled->finish(line.file.value_or(script.path), status);
    if (const std::string gap = describe_gap(engine, status); !gap.empty()) complain(gap);
    if (const int error = output_error(engine)) status = report_lost_output(error);
    if (!report_copies(line) && status == 0) status = kCopiedTooMuch;
    if (line.shows_call_statistics) print_report(engine.describe_calls());

    const std::string leaks = line.checks_leaks ? engine.find_leaks() : "";
    if (leaks.empty()) return status;
    print_report("calf: " + leaks);
    return kLeaksFound;
}

// Each file has an engine of its own, so that two may declare the same name.
int check_file(const CommandLine& line, const std::optional<std::string>& file) {
    std::optional<Script> script = read_script(file);
    if (!script) return kUsageError;
    script->path = script->name;
    Engine engine(with_large_stack(line.engine));
    apply_settings(engine, line);
    hint_on_terminal(engine, *script);
    const bool is_valid = check_syntax(engine, script->source, script->name);
    engine.shut_down();
    const char* verdict = is_valid ? "No syntax errors detected in" : "Errors parsing";
    const int status = print_result(fmt::format("{} {}\n", verdict, script->name));
    return is_valid ? status : kFatalError;
}

} // namespace

void run_script(const CommandLine& line) {
    const std::optional<Script> script = line.code ? script_from_code(*line.code) : read_script(line.file);
    if (!script) std::exit(kUsageError);
    Engine engine(with_large_stack(line.engine));
    prepare(engine, line, script->name);
    hint_on_terminal(engine, *script);
    keep_output_on_signals(engine);

    std::unique_ptr<ProfiledRun> profiled;
    if (!line.profile_reports.empty()) {
        profiled = ProfiledRun::start(engine, line.profile_reports);
        if (!profiled) std::exit(kUsageError);
    }

    if (line.action == CommandLine::Action::Dump) {
        if (!engine.dump(script->source, script->path, script->starts_in_code, line.dump)) {
            complain(
                fmt::format("{} has no function, method or class '{}'", script->name, line.dump.function));
            std::exit(kUsageError);
        }
    } else if (script->starts_in_code) {
        engine.run_code(script->source, script->path);
    } else {
        engine.run_file(script->source, script->path);
    }
    // Faster than freeing the engine piece by piece.
    std::exit(finish(engine, line, *script, profiled.get()));
}

int interact(const CommandLine& line) {
    const auto make_engine = [&line] {
        auto engine = std::make_unique<Engine>(with_large_stack(line.engine));
        prepare(*engine, line, line.file.value_or(kStandardInputName));
        return engine;
    };
    return run_repl(make_engine, line.file);
}

int check_files(const CommandLine& line) {
    int status = check_file(line, line.file);
    for (const std::string& file : line.arguments) {
        status = std::max(status, check_file(line, file));
    }
    return status;
}

} // namespace calf
