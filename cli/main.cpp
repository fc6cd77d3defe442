#include <csignal>

#include "cli/messages.h"
#include "cli/options.h"
#include "cli/run.h"

int main(int argc, char** argv) {
    using namespace calf;
    std::signal(SIGPIPE, SIG_IGN); // A failed write ends the script instead.

    const std::optional<CommandLine> line = parse_command_line(argc, argv);
    if (!line) return kUsageError;
    switch (line->action) {
    case CommandLine::Action::ShowHelp:
        return print_result(kUsage);
    case CommandLine::Action::ShowVersion:
        return print_result("calf " CALF_VERSION " (PHP 8.2 subset)\n");
    case CommandLine::Action::CheckSyntax:
        return check_files(*line);
    case CommandLine::Action::Interact:
        return interact(*line);
    default:
        run_script(*line);
    }
}
