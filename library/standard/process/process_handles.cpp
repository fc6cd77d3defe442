// proc_open() and its kin.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "library/standard/process/descriptor_specs.h"
#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/limits/process_access.h"
#include "runtime/output/output.h"

namespace calf::process {
namespace {

class ProcessHandle final : public files::ListedResource {
public:
    ProcessHandle(pid_t child, std::string command, ArrayRef pipes)
        : child_(child), command_(std::move(command)), pipes_(std::move(pipes)) {}
    // As in PHP, a child that still runs is not waited for.
    ~ProcessHandle() override {
        if (!is_reaped_) waitpid(child_, nullptr, WNOHANG);
    }

    bool is_closed() const override { return is_closed_; }
    std::string_view kind() const override { return is_closed_ ? "Unknown" : "process"; }
    void visit_children(ChildVisitor& visitor) override { visitor.visit(pipes_); }

    int close() {
        is_closed_ = true;
        const ArrayRef pipes = std::move(pipes_);
        for (const auto [number, pipe] : *pipes) {
            pipe.as<files::Stream>().close();
        }
        return std::exchange(is_reaped_, true) ? exit_code_ : wait_for_child(child_);
    }

    // Once the child is reaped, its number may be another's.
    bool signal(int number) const { return !is_reaped_ && kill(child_, number) == 0; }

    ArrayRef describe() {
        int status = 0;
        const pid_t changed = is_reaped_ ? -1 : waitpid(child_, &status, WNOHANG | WUNTRACED);
        const bool is_stopped = changed > 0 && WIFSTOPPED(status);
        const bool is_signaled = changed > 0 && WIFSIGNALED(status);
        if (changed > 0 && WIFEXITED(status)) exit_code_ = WEXITSTATUS(status);
        is_reaped_ = changed != 0 && !is_stopped;
        if (is_reaped_) files::forget_file_names();

        ArrayRef facts = Array::make_hash();
        facts->set("command", command_);
        facts->set("pid", child_);
        facts->set("cached", exit_code_ >= 0);
        facts->set("running", !is_reaped_);
        facts->set("signaled", is_signaled);
        facts->set("stopped", is_stopped);
        facts->set("exitcode", exit_code_);
        facts->set("termsig", is_signaled ? WTERMSIG(status) : 0);
        facts->set("stopsig", is_stopped ? WSTOPSIG(status) : 0);
        return facts;
    }

private:
    pid_t child_;
    std::string command_;
    ArrayRef pipes_;
    int exit_code_ = -1;
    bool is_reaped_ = false;
    bool is_closed_ = false;
};

ProcessHandle& handle_argument(const Value& value) {
    if (!value.is_resource())
        throw_argument_type_error(1, "must be of type resource, {} given", value_name(value));
    auto* handle = dynamic_cast<ProcessHandle*>(&value.as<Resource>());
    if (!handle || handle->is_closed())
        throw_type_error("{}(): supplied resource is not a valid process resource", running_function_name());
    return *handle;
}

Launch launch_of(const Value& command) {
    if (command.is_string()) {
        if (std::strlen(command.as_string().c_str()) != command.as_string().size())
            throw_argument_value_error(1, "must not contain any null bytes");
        return Launch::of_shell(command.as_string().c_str());
    }
    if (command.as_array().is_empty()) throw_argument_value_error(1, "must not be empty");
    Launch launch;
    for (const auto [key, value] : command.as_array()) {
        const std::string& word = launch.arguments.emplace_back(to_string(value)->view());
        if (launch.arguments.front().empty())
            throw_value_error("First element must contain a non-empty program name");
        if (word.find('\0') != std::string::npos)
            throw_value_error("Command array element {} contains a null byte", launch.arguments.size());
    }
    return launch;
}

// PHP leaves out the variables that are empty.
std::vector<std::string> assignments_of(const Array& variables) {
    std::vector<std::string> texts;
    for (const auto [name, value] : variables) {
        const StringRef text = to_string(value);
        if (text->is_empty()) continue;
        const bool is_named = name.is_string() && !name.as_string().is_empty();
        texts.push_back(is_named ? fmt::format("{}={}", name.as_string(), *text) : std::string(text->view()));
    }
    return texts;
}

Ref<files::Stream> stream_on(Descriptor end) {
    struct stat status {};
    fstat(end.number(), &status);
    if (S_ISSOCK(status.st_mode)) return files::make_stream(files::make_socket_device(end.release()), "r+");
    const int access = fcntl(end.number(), F_GETFL) & O_ACCMODE;
    const std::string_view one_way = access == O_RDONLY ? "r" : "w";
    return files::make_stream(files::make_file_device(end.release()), access == O_RDWR ? "r+" : one_way);
}

Value open_process(const Value& command, const Array& specs, Reference& pipes,
                   std::optional<files::Path> directory, const Array* variables,
                   const Array* /*windows_options*/) {
    require_process_access();
    Launch launch = launch_of(command);
    if (directory) launch.directory = directory->text();
    if (variables) launch.environment = assignments_of(*variables);
    std::optional<std::vector<Channel>> channels = open_channels(specs);
    if (!channels) return false;
    launch.channels = std::move(*channels);
    const pid_t child = start_child(launch);
    if (child < 0) {
        function_warning("posix_spawn() failed: {}", std::strerror(errno));
        return false;
    }

    ArrayRef streams = Array::make();
    for (Channel& channel : launch.channels) {
        if (channel.parent_end) streams->set(channel.number, stream_on(std::move(channel.parent_end)));
    }
    const std::string& name = command.is_string() ? launch.arguments.back() : launch.arguments.front();
    Value handle = make_cell<ProcessHandle>(child, name, streams->copy());
    pipes.assign(std::move(streams));
    return handle;
}

int64_t close_process(const Value& process) {
    return handle_argument(process).close();
}

bool terminate_process(const Value& process, int64_t signal) {
    flush_output();
    return handle_argument(process).signal(static_cast<int>(signal));
}

ArrayRef process_status(const Value& process) {
    return handle_argument(process).describe();
}

bool change_priority(int64_t change) {
    require_process_access();
    errno = 0;
    if (nice(static_cast<int>(change)) != -1 || errno == 0) return true;
    function_warning("Only a super user may attempt to increase the priority of a process");
    return false;
}

constexpr Builtin kHandleFunctions[] = {
    builtin<open_process>("proc_open(array|string $command, array $descriptor_spec, &$pipes, ?string $cwd = "
                          "null, ?array $env_vars = null, ?array $options = null)"),
    builtin<close_process>("proc_close($process): int"),
    builtin<terminate_process>("proc_terminate($process, int $signal = 15): bool"),
    builtin<process_status>("proc_get_status($process): array"),
    builtin<change_priority>("proc_nice(int $priority): bool"),
};

} // namespace

void add_handle_builtins(Library& library) {
    library.add(files::kArea, kHandleFunctions);
}

} // namespace calf::process
