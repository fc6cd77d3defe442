
#include <csignal>
#include <new>

#include "cli/options.h"
#include "cli/run.h"
#include "engine/command/command.h"
#include "engine/command/messages.h"

namespace calf {
namespace {

// In the build folder, and installed. A run path would slow the search for every library at start-up.
constexpr const char* kModuleFolders[] = {"$ORIGIN/modules/", "$ORIGIN/../" CALF_LIBRARY_FOLDER "/"};

int run_command(int argc, char** argv) {
    const std::optional<CommandLine> line = parse_command_line(argc, argv);
    if (!line) return kUsageError;
    switch (line->action) {
    case CommandLine::Action::ShowHelp:
        return print_result(kUsage);
    case CommandLine::Action::ShowVersion:
        return print_result("calf " CALF_VERSION " (PHP 8.5 subset)\n");
    case CommandLine::Action::CheckSyntax:
        return check_files(*line);
    case CommandLine::Action::Interact:
        return interact(*line);
    default:
        run_script(*line);
    }
}

} // namespace
} // namespace calf

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN); // A failed write ends the script instead.
    std::set_new_handler(calf::exit_for_lack_of_memory);
    try {
        calf::find_modules_near_command(calf::kModuleFolders);
        calf::prefer_huge_pages_when_grown();
        return calf::run_command(argc, argv);
    } catch (const std::bad_alloc&) {
        calf::exit_for_lack_of_memory(); // For memory that does not come from `new`.
    }
}
