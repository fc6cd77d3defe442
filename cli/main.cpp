#include <sys/mman.h>

#include <csignal>
#include <cstdint>
#include <memory>
#include <new>

#include "cli/messages.h"
#include "cli/options.h"
#include "cli/run.h"
#include "engine/command/command.h"

namespace calf {
namespace {

// mimalloc fills one large mapping from its low end. A script that gets past the first few megabytes of that
// would spend much of its time in page faults, and a small one should not pay for a huge page.
void prefer_huge_pages_when_grown() {
    constexpr uintptr_t kHugePage = uintptr_t{2} << 20;
    const auto first_block = std::make_unique<char>();
    const uintptr_t start =
        (reinterpret_cast<uintptr_t>(first_block.get()) & ~(kHugePage - 1)) + 3 * kHugePage;
    madvise(reinterpret_cast<void*>(start), 13 * kHugePage, MADV_HUGEPAGE);
}

int run_command(int argc, char** argv) {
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

} // namespace
} // namespace calf

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN); // A failed write ends the script instead.
    std::set_new_handler(calf::exit_for_lack_of_memory);
    try {
        calf::prefer_huge_pages_when_grown();
        return calf::run_command(argc, argv);
    } catch (const std::bad_alloc&) {
        calf::exit_for_lack_of_memory(); // For memory that does not come from `new`.
    }
}
