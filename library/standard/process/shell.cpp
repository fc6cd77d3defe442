// Commands for the shell: running them, and escaping what goes into them.
#include <unistd.h>
#include <utf8proc.h>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "library/standard/process/children.h"
#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/limits/interrupts.h"
#include "runtime/limits/process_access.h"
#include "runtime/output/output.h"
#include "runtime/values/string_builder.h"

namespace calf::process {
namespace {

constexpr size_t kPipeChunk = 8192;

// A pipe to or from a shell. Closing it waits for the shell.
class ShellPipe final : public files::FileDevice {
public:
    ShellPipe(int descriptor, pid_t child) : FileDevice(descriptor), child_(child) {}

    void finish() override {
        FileDevice::finish();
        exit_code_ = wait_for_child(child_);
    }
    int exit_code() const { return exit_code_; }

private:
    pid_t child_;
    int exit_code_ = -1;
};

// Null, with errno set, on failure.
Ref<files::Stream> open_shell(files::Path command, std::string_view mode) {
    require_process_access();
    const bool reads = mode.starts_with('r');
    Launch launch = Launch::of_shell(command.text());
    Channel& channel =
        launch.channels.emplace_back(Channel::pipe(reads ? STDOUT_FILENO : STDIN_FILENO, reads));
    const pid_t child = channel.child_end ? start_child(launch) : -1;
    if (child < 0) return nullptr;
    return files::make_stream(std::make_unique<ShellPipe>(channel.parent_end.release(), child), mode);
}

int64_t close_shell(files::Stream& stream) {
    stream.close();
    const auto* pipe = dynamic_cast<ShellPipe*>(&stream.device());
    return pipe ? pipe->exit_code() : 0;
}

OrFalse<Ref<files::Stream>> open_pipe(files::Path command, std::string_view mode) {
    if (mode != "r" && mode != "rb" && mode != "re" && mode != "w" && mode != "wb" && mode != "we")
        throw_argument_value_error(2, R"(must be one of "r", "rb", "w", or "wb")");
    if (Ref<files::Stream> stream = open_shell(command, mode)) return stream;
    files::warn_about(fmt::format("{},{}", command.text(), mode), std::strerror(errno));
    return std::nullopt;
}

// Runs the command, has `consume` read its output, and gives what that gives. False if it could not start.
template <typename Consume>
Value run_command(files::Path command, Reference* exit_code, Consume consume) {
    if (*command.text() == '\0') throw_argument_value_error(1, "must not be empty");
    const Ref<files::Stream> output = open_shell(command, "r");
    if (!output) function_warning("Unable to fork [{}]", command.text());
    Value result = output ? consume(*output) : Value(false);
    const int64_t code = output ? close_shell(*output) : -1;
    if (exit_code) exit_code->assign(code);
    return result;
}

StringRef without_final_space(const String& line) {
    return line.slice(line.view().substr(0, line.view().find_last_not_of(" \t\n\r\v\f") + 1));
}

// Gives the last one.
template <typename Action>
Value for_each_line(files::Stream& output, Action action) {
    StringRef last = String::empty();
    while (StringRef line = output.read_line()) {
        check_interrupt();
        action(*line);
        last = std::move(line);
    }
    return without_final_space(*last);
}

Value collect_lines(files::Path command, Reference* lines, Reference* exit_code) {
    return run_command(command, exit_code, [lines](files::Stream& output) {
        if (lines && !lines->value.is_array()) lines->assign(Array::empty());
        return for_each_line(output, [lines](const String& line) {
            if (lines && lines->value.is_array())
                lines->value.array_for_write().append(without_final_space(line));
        });
    });
}

Value echo_lines(files::Path command, Reference* exit_code) {
    return run_command(command, exit_code, [](files::Stream& output) {
        return for_each_line(output, [](const String& line) { echo(line); });
    });
}

Value pass_through(files::Path command, Reference* exit_code) {
    return run_command(command, exit_code, [](files::Stream& output) {
        for (StringRef chunk; (chunk = output.read(kPipeChunk)) && !chunk->is_empty(); check_interrupt()) {
            echo(*chunk);
        }
        return Value();
    });
}

Value whole_output(files::Path command) {
    return run_command(command, nullptr, [](files::Stream& output) {
        const StringRef text = output.read_all();
        return text && !text->is_empty() ? Value(text) : Value();
    });
}

// Without the bytes that are not UTF-8, which a shell might join with the quote that follows.
std::string well_formed(std::string_view text) {
    std::string kept;
    while (!text.empty()) {
        utf8proc_int32_t code_point = 0;
        const auto size =
            utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code_point);
        if (size > 0) kept += text.substr(0, size);
        text.remove_prefix(size > 0 ? size : 1);
    }
    return kept;
}

// No program could be given a longer one, with its quotes and its NUL.
void check_command_length(files::Path text, std::string_view what) {
    const auto longest = static_cast<size_t>(sysconf(_SC_ARG_MAX));
    if (std::strlen(text.text()) + 3 > longest)
        throw_value_error("{} exceeds the allowed length of {} bytes", what, longest);
}

StringRef escape_argument(files::Path argument) {
    check_command_length(argument, "Argument");
    StringBuilder escaped;
    escaped << '\'';
    for (const char byte : well_formed(argument.text())) {
        if (byte == '\'') escaped << "'\\'";
        escaped << byte;
    }
    return (escaped << '\'').take();
}

// Quotes that come in pairs stay as they are.
StringRef escape_command(files::Path command) {
    check_command_length(command, "Command");
    constexpr std::string_view kSpecial = "#&;`|*?~<>^()[]{}$\\\n'\"";
    const std::string text = well_formed(command.text());
    StringBuilder escaped;
    size_t closing_quote = std::string::npos;
    for (size_t at = 0; at < text.size(); ++at) {
        bool is_paired = at == closing_quote;
        if (is_paired) {
            closing_quote = std::string::npos;
        } else if (closing_quote == std::string::npos && (text[at] == '\'' || text[at] == '"')) {
            closing_quote = text.find(text[at], at + 1);
            is_paired = closing_quote != std::string::npos;
        }
        if (!is_paired && kSpecial.find(text[at]) != std::string_view::npos) escaped << '\\';
        escaped << text[at];
    }
    return escaped.take();
}

constexpr Builtin kShellFunctions[] = {
    builtin<collect_lines>("exec(string $command, &$output = null, &$result_code = null): string|false"),
    builtin<echo_lines>("system(string $command, &$result_code = null): string|false"),
    builtin<pass_through>("passthru(string $command, &$result_code = null): ?false"),
    builtin<whole_output>("shell_exec(string $command): string|false|null"),
    builtin<open_pipe>("popen(string $command, string $mode)"),
    builtin<close_shell>("pclose($handle): int"),
    builtin<escape_argument>("escapeshellarg(string $arg): string"),
    builtin<escape_command>("escapeshellcmd(string $command): string"),
};

} // namespace

void add_shell_builtins(Library& library) {
    library.add(files::kArea, kShellFunctions);
}

} // namespace calf::process
