#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "cli/options.h"
#include "engine/copy_report.h"

#ifndef CALF_SYSTEM_ALLOCATOR
#include <mimalloc-new-delete.h>
#endif

namespace calf {
namespace {

constexpr int kUsageError = 1;
constexpr int kLeaksFound = 70;
constexpr int kCopiedTooMuch = 71;

struct Script {
    std::string source;
    std::string name; // As $argv[0].
    std::string path; // As __FILE__.
};

std::optional<std::string> read_all(FILE* file) {
    std::string text;
    char block[16384];
    while (const size_t size = std::fread(block, 1, sizeof block, file)) {
        text.append(block, size);
    }
    if (std::ferror(file) != 0) return std::nullopt;
    return text;
}

std::optional<Script> read_script(const CommandLine& line) {
    constexpr const char* kStandardInput = "Standard input code";
    if (line.code) return Script{*line.code, kStandardInput, "Command line code"};
    if (!line.file) return Script{read_all(stdin).value_or(""), kStandardInput, kStandardInput};

    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(line.file->c_str(), "rb"), std::fclose);
    std::optional<std::string> source = file ? read_all(file.get()) : std::nullopt;
    if (!source) return std::nullopt;
    const std::unique_ptr<char, void (*)(void*)> real_path(realpath(line.file->c_str(), nullptr), std::free);
    return Script{std::move(*source), *line.file, real_path ? real_path.get() : *line.file};
}

// Linux leaves at least 128 MB free below the main stack, and reads the limit each time the stack grows.
size_t enlarge_stack() {
    constexpr rlim_t kWanted = rlim_t{100} << 20;
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min(kWanted, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_cur / 4 * 3;
}

// Returns whether the run stayed within --max-copied.
bool report_copies(const CommandLine& line) {
    using enum CommandLine::CopyReport;
    const bool is_within_limit = !line.max_copied_bytes || copied_bytes() <= *line.max_copied_bytes;
    if (line.copy_report == Json) {
        fmt::print(stderr, "{}", describe_copies_as_json());
    } else if (line.copy_report == Text || !is_within_limit) {
        fmt::print(stderr, "{}", describe_copies());
    }
    if (!is_within_limit && line.copy_report != Json) {
        fmt::print(stderr, "calf: copied {} bytes, over the limit of {}\n", copied_bytes(),
                   *line.max_copied_bytes);
    }
    return is_within_limit;
}

[[noreturn]] void run(CommandLine& line, const Script& script) {
    std::signal(SIGPIPE, SIG_IGN); // A failed write ends the script instead.
    line.engine.native_stack_bytes = enlarge_stack();
    Engine engine(line.engine);
    if (line.copy_report != CommandLine::CopyReport::None || line.max_copied_bytes) start_logging_copies();
    for (const auto& [name, value] : line.settings) {
        engine.configure(name, value);
    }
    line.script_arguments.insert(line.script_arguments.begin(), script.name);
    engine.set_arguments(line.script_arguments);

    if (line.action == CommandLine::Action::Dump) {
        engine.dump(script.source, script.path, line.code.has_value());
    } else if (line.code) {
        engine.run_code(script.source, script.path);
    } else {
        engine.run_file(script.source, script.path);
    }
    int status = engine.shut_down();
    if (!report_copies(line) && status == 0) status = kCopiedTooMuch;
    if (line.shows_call_statistics) fmt::print(stderr, "{}", engine.describe_calls());

    const std::string leaks = line.checks_leaks ? engine.find_leaks() : "";
    if (!leaks.empty()) fmt::print(stderr, "calf: {}", leaks);
    std::exit(leaks.empty() ? status : kLeaksFound); // Faster than freeing the engine piece by piece.
}

} // namespace
} // namespace calf

int main(int argc, char** argv) {
    using Action = calf::CommandLine::Action;
    calf::CommandLine line = calf::parse_command_line(argc, argv);
    if (line.action == Action::Refuse) return calf::kUsageError;
    if (line.action == Action::ShowHelp || line.action == Action::ShowVersion) {
        fmt::print("{}", line.action == Action::ShowHelp ? calf::kUsage
                                                         : "calf " CALF_VERSION " (PHP 8.2 subset)\n");
        return 0;
    }
    const std::optional<calf::Script> script = calf::read_script(line);
    if (!script) {
        fmt::print("Could not open input file: {}\n", *line.file);
        return calf::kUsageError;
    }
    calf::run(line, *script);
}
