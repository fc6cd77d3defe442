#include "repl/repl.h"

#include <fmt/format.h>

#include <utility>

#include "engine/command/messages.h"
#include "repl/breakpoint.h"
#include "repl/prompt.h"

namespace calf {

int run_repl(const EngineMaker& make_engine, const std::optional<std::string>& file) {
    Prompt prompt;
    if (!prompt.open()) return kUsageError;
    Console& console = prompt.console();
    if (prompt.is_on_terminal()) {
        console.write_line(console.paint(
            Style::Faint, "calf " CALF_VERSION " (PHP 8.5). :help lists the commands; Ctrl-D leaves."));
    }

    for (bool is_first = true;; is_first = false) {
        const std::unique_ptr<Engine> engine = make_engine();
        open_breakpoints_at(*engine, prompt);
        Session session(*engine, console, prompt.history());
        if (is_first && file && !prompt.load(session, *file)) {
            console.write_line(fmt::format("Could not open input file: {}", *file));
            return kUsageError;
        }
        const Session::Next next = prompt.serve(session);
        const int status = session.shut_down();
        if (next == Session::Next::Reset) continue;
        return prompt.output_error() != 0 ? report_lost_output(prompt.output_error()) : status;
    }
}

} // namespace calf
