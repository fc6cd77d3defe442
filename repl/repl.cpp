#include "repl/repl.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "engine/command/messages.h"
#include "repl/session/session.h"
#include "repl/terminal/entry_reader.h"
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

class Repl {
public:
    Repl(const EngineMaker& make_engine, bool has_colour)
        : make_engine_(make_engine),
          console_([this](std::string_view text) { return print(text); }, has_colour),
          session_(std::make_unique<Session>(make_engine(), console_)) {}

    int run_on_terminal(const std::optional<std::string>& file) {
        std::string failure;
        const auto* library = find_module<EditorModule>(failure);
        if (library == nullptr) {
            complain(failure);
            return kUsageError;
        }
        const InterruptHandler between_entries;
        LineEditor editor(*library, console_, [this]() -> Session& { return *session_; });
        console_.write_line(console_.paint(
            Style::Faint, "calf " CALF_VERSION " (PHP 8.5). :help lists the commands; Ctrl-D leaves."));
        return run(editor, file);
    }

    int run(LineSource& source, const std::optional<std::string>& file) {
        if (file && !load(*file)) {
            console_.write_line(fmt::format("Could not open input file: {}", *file));
            return kUsageError;
        }
        EntryReader reader(source);
        std::optional<std::string> entry = reader.next();
        while (entry && run_entry(*entry)) {
            entry = reader.next();
        }
        const int status = session_->shut_down();
        return output_error_ != 0 ? report_lost_output(output_error_) : status;
    }

private:
    bool print(std::string_view text) {
        output_error_ = write_standard_output(text);
        return output_error_ == 0;
    }

    bool load(const std::string& file) {
        const InterruptHandler handler;
        return session_->load_file(file);
    }

    // Returns whether to go on.
    bool run_entry(const std::string& entry) {
        const InterruptHandler handler;
        const Session::Next next = session_->run(entry);
        if (next == Session::Next::Reset) {
            session_->shut_down();
            session_.reset();
            session_ = std::make_unique<Session>(make_engine_(), console_);
        }
        return next != Session::Next::Leave;
    }

    const EngineMaker& make_engine_;
    int output_error_ = 0;
    Console console_;
    std::unique_ptr<Session> session_;
};

} // namespace

int run_repl(const EngineMaker& make_engine, const std::optional<std::string>& file) {
    const bool is_on_terminal = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
    Repl repl(make_engine, is_on_terminal && wants_colour());
    PipedInput input;
    return is_on_terminal ? repl.run_on_terminal(file) : repl.run(input, file);
}

} // namespace calf
