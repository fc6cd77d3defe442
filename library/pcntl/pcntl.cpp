// Forking, waiting, and becoming another program.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "library/pcntl/signal_handlers.h"
#include "library/standard/files/arguments.h"
#include "library/standard/process/children.h"
#include "library/standard/process/system.h"
#include "runtime/binding/library.h"
#include "runtime/limits/interrupts.h"
#include "runtime/limits/process_access.h"
#include "runtime/limits/signals.h"
#include "runtime/output/output.h"

namespace calf {
namespace pcntl {
namespace {

struct LastError {
    int number = 0;
};

int note_error(int error = errno) {
    return core().state<LastError>().number = error;
}

int64_t fork_process() {
    require_process_access();
    flush_output();
    const pid_t child = fork();
    if (child < 0) function_warning("Error {}", note_error());
    if (child == 0) forget_caught_signals();
    return child;
}

int64_t wait_for(int64_t process, Reference& status, int64_t flags, const Value& usage) {
    require_process_access();
    flush_output();
    auto raw_status = static_cast<int>(to_int(status.value));
    rusage figures{};
    const pid_t child = wait4(static_cast<pid_t>(process), &raw_status, static_cast<int>(flags), &figures);
    if (child < 0) note_error();
    if (usage.is_reference())
        usage.as_reference().assign(child > 0 ? process::describe_usage(figures) : Array::empty());
    status.assign(raw_status);
    check_interrupt();
    service_signals();
    return child;
}

int64_t wait_for_any(Reference& status, int64_t flags, const Value& usage) {
    return wait_for(-1, status, flags, usage);
}

bool has_exited(int64_t status) {
    return WIFEXITED(status);
}

bool was_signaled(int64_t status) {
    return WIFSIGNALED(status);
}

bool is_stopped(int64_t status) {
    return WIFSTOPPED(status);
}

// Or the signal that stopped the child.
int64_t exit_code(int64_t status) {
    return WEXITSTATUS(status);
}

int64_t ending_signal(int64_t status) {
    return WTERMSIG(status);
}

std::string checked_text(std::string_view text, uint32_t number, std::string_view what) {
    if (text.find('\0') != std::string_view::npos)
        throw_argument_value_error(number, "{} must not contain null bytes", what);
    return std::string(text);
}

bool execute(Frame& frame, files::Path path, const Array& arguments, const Array& variables) {
    require_process_access();
    std::vector<std::string> words{path.text()};
    for (const auto [key, value] : arguments) {
        words.push_back(checked_text(*to_string(value), 2, "individual argument"));
    }
    std::vector<std::string> assignments;
    for (const auto [key, value] : variables) {
        const std::string name = checked_text(*to_string(key.to_value()), 3, "name for environment variable");
        assignments.push_back(name + '=' +
                              checked_text(*to_string(value), 3, "value for environment variable"));
    }
    flush_output();
    // An ignored signal would stay ignored in the new program.
    const struct sigaction default_action {};
    struct sigaction previous {};
    sigaction(SIGPIPE, &default_action, &previous);
    execve(path.text(), process::null_terminated(words).data(),
           frame.argument_count > 2 ? process::null_terminated(assignments).data() : environ);
    const int error = note_error();
    sigaction(SIGPIPE, &previous, nullptr);
    function_warning("Error has occurred: (errno {}) {}", error, std::strerror(error));
    return false;
}

int64_t last_error() {
    return core().state<LastError>().number;
}

const char* error_text(int64_t number) {
    return std::strerror(static_cast<int>(number));
}

constexpr Builtin kFunctions[] = {
    builtin<fork_process>("pcntl_fork(): int"),
    builtin<wait_for>("pcntl_waitpid(int $process_id, &$status, int $flags = 0, &$resource_usage = []): int"),
    builtin<wait_for_any>("pcntl_wait(&$status, int $flags = 0, &$resource_usage = []): int"),
    builtin<has_exited>("pcntl_wifexited(int $status): bool"),
    builtin<was_signaled>("pcntl_wifsignaled(int $status): bool"),
    builtin<is_stopped>("pcntl_wifstopped(int $status): bool"),
    builtin<exit_code>("pcntl_wexitstatus(int $status): int|false"),
    builtin<exit_code>("pcntl_wstopsig(int $status): int|false"),
    builtin<ending_signal>("pcntl_wtermsig(int $status): int|false"),
    builtin<execute>("pcntl_exec(string $path, array $args = [], array $env_vars = []): false"),
    builtin<last_error>("pcntl_get_last_error(): int"),
    builtin<last_error>("pcntl_errno(): int"),
    builtin<error_text>("pcntl_strerror(int $error_code): string"),
};

constexpr BuiltinConstant kConstants[] = {
    {"WNOHANG", int64_t{WNOHANG}},       {"WUNTRACED", int64_t{WUNTRACED}},
    {"WCONTINUED", int64_t{WCONTINUED}}, {"PCNTL_EINTR", int64_t{EINTR}},
    {"PCNTL_ECHILD", int64_t{ECHILD}},   {"PCNTL_EINVAL", int64_t{EINVAL}},
    {"PCNTL_EAGAIN", int64_t{EAGAIN}},   {"PCNTL_ESRCH", int64_t{ESRCH}},
    {"PCNTL_EACCES", int64_t{EACCES}},   {"PCNTL_EPERM", int64_t{EPERM}},
    {"PCNTL_ENOMEM", int64_t{ENOMEM}},   {"PCNTL_E2BIG", int64_t{E2BIG}},
    {"PCNTL_ENOENT", int64_t{ENOENT}},   {"PCNTL_ENOEXEC", int64_t{ENOEXEC}},
};

} // namespace
} // namespace pcntl

void add_pcntl_builtins(Library& library) {
    library.add("pcntl", pcntl::kFunctions);
    library.add(pcntl::kConstants);
    pcntl::add_signal_builtins(library);
}

} // namespace calf
