#include "repl/breakpoint.h"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "engine/command/messages.h"
#include "repl/prompt.h"
#include "repl/session/stopped_script.h"
#include "repl/terminal/descriptor.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct Breakpoints {
    Engine* engine = nullptr;
    Prompt* prompt = nullptr;
};

// Makes a standard descriptor the terminal, for as long as this lives.
class Redirection {
public:
    Redirection(int number, const Descriptor& terminal)
        : number_(number), saved_(fcntl(number, F_DUPFD_CLOEXEC, 3)) {
        dup2(terminal.get(), number);
    }
    Redirection(const Redirection&) = delete;
    ~Redirection() { dup2(saved_.get(), number_); }

private:
    int number_;
    Descriptor saved_;
};

// Returns whether an entry has ended the script.
bool serve_at(Prompt& prompt) {
    Session session(*runtime().state<Breakpoints>().engine, prompt.console(), prompt.history());
    session.greet_at_breakpoint();
    prompt.serve(session);
    session.leave_breakpoint();
    return session.has_exited();
}

bool serve_on_terminal() {
    Prompt prompt;
    if (!prompt.open()) return false;
    Prompt*& current = runtime().state<Breakpoints>().prompt;
    current = &prompt;
    const bool has_exited = serve_at(prompt);
    current = nullptr;
    return has_exited;
}

// A script's own input is data, which must never be taken for code.
bool serve_breakpoint(const Frame& frame) {
    if (Prompt* prompt = runtime().state<Breakpoints>().prompt) return serve_at(*prompt);
    if (has_terminal()) return serve_on_terminal();
    const Descriptor terminal(open("/dev/tty", O_RDWR | O_CLOEXEC));
    if (terminal.get() < 0) {
        complain(
            fmt::format("{}:{}: passing a breakpoint, as there is no terminal; `calf -a FILE` reads entries "
                        "from a pipe",
                        frame.file(), frame.line()));
        return false;
    }
    const Redirection input(STDIN_FILENO, terminal);
    const Redirection output(STDOUT_FILENO, terminal);
    return serve_on_terminal();
}

void stop_at_breakpoint(Caller caller) {
    if (caller.frame == nullptr) return;
    std::optional<int> exit_status;
    {
        const StoppedScript stopped(*caller.frame);
        if (serve_breakpoint(*caller.frame)) exit_status = core().exit_status;
    }
    if (exit_status) raise_exit(*exit_status);
    check_pending();
}

constexpr Builtin kBreakpointFunctions[] = {
    builtin<stop_at_breakpoint>("calf_breakpoint(): void"),
};

} // namespace

void add_breakpoint_function(Engine& engine) {
    Runtime& state = engine.runtime();
    state.state<Breakpoints>().engine = &engine;
    state.library->begin_extension("Core");
    state.library->add("The REPL", kBreakpointFunctions);
}

void open_breakpoints_at(Engine& engine, Prompt& prompt) {
    engine.runtime().state<Breakpoints>().prompt = &prompt;
}

} // namespace calf
