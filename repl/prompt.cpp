#include "repl/prompt.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "engine/command/messages.h"
#include "repl/terminal/line_editor.h"
#include "runtime/loading/modules.h"

namespace calf {
namespace {

// Returns the errno of a failure, or 0.
int write_standard_output(std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(STDOUT_FILENO, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(written);
        } else if (errno == EAGAIN) {
            pollfd output{STDOUT_FILENO, POLLOUT, 0};
            poll(&output, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

bool wants_colour() {
    const char* refusal = std::getenv("NO_COLOR");
    return (refusal == nullptr || *refusal == '\0') && terminal_has_escapes();
}

// While it exists, Ctrl-C stops the running code and not the process. It also ends a blocking read.
class InterruptHandler {
public:
    InterruptHandler() {
        struct sigaction action {};
        action.sa_handler = [](int /*signal*/) { interrupt_session(); };
        sigaction(SIGINT, &action, &previous_);
    }
    InterruptHandler(const InterruptHandler&) = delete;
    ~InterruptHandler() { sigaction(SIGINT, &previous_, nullptr); }

private:
    struct sigaction previous_ {};
};

} // namespace

bool has_terminal() {
    return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
}

Prompt::Prompt()
    : is_on_terminal_(has_terminal()),
      console_([this](std::string_view text) { return (output_error_ = write_standard_output(text)) == 0; },
               is_on_terminal_ && wants_colour()) {}

Prompt::~Prompt() = default;

bool Prompt::open() {
    if (is_on_terminal_) {
        std::string failure;
        const auto* library = find_module<EditorModule>(failure);
        if (library == nullptr) {
            complain(failure);
            return false;
        }
        source_ = std::make_unique<LineEditor>(*library, console_, history_,
                                               [this]() -> Session& { return *session_; });
    } else {
        source_ = std::make_unique<PipedInput>();
    }
    reader_.emplace(*source_);
    return true;
}

Session::Next Prompt::serve(Session& session) {
    std::optional<InterruptHandler> between_entries;
    if (is_on_terminal_) between_entries.emplace();
    Session* outer = std::exchange(session_, &session);
    Session::Next next = Session::Next::Continue;
    while (next == Session::Next::Continue) {
        const std::optional<std::string> entry = reader_->next();
        if (entry) history_.add(*entry);
        const InterruptHandler handler;
        next = entry ? session.run(*entry) : Session::Next::Leave;
    }
    session_ = outer;
    return next;
}

bool Prompt::load(Session& session, const std::string& file) {
    const InterruptHandler handler;
    return session.load_file(file);
}

} // namespace calf
