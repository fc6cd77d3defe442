#include "library/standard/process/process.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "library/library.h"
#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "library/standard/process/environment.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/library.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/model/runtime.h"
#include "runtime/output/output.h"

namespace calf {
namespace process {
namespace {

ArrayRef whole_environment() {
    ArrayRef variables = Array::make_hash();
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view assignment = *entry;
        const size_t equals = assignment.find('=');
        if (equals == 0 || equals == std::string_view::npos) continue;
        variables->set(assignment.substr(0, equals), assignment.substr(equals + 1));
    }
    return variables;
}

Value get_variable(const String* name, bool /*local_only*/) {
    if (!name) return whole_environment();
    const char* value = std::getenv(name->c_str());
    return value ? Value(value) : Value(false);
}

bool put_variable(const String& assignment) {
    const std::string_view text = assignment.c_str();
    if (text.empty() || text.front() == '=') throw_argument_value_error(1, "must have a valid syntax");
    const size_t equals = text.find('=');
    const std::string name(text.substr(0, equals));
    if (equals == std::string_view::npos) return unset_environment_variable(name);
    return set_environment_variable(name, text.substr(equals + 1));
}

// Shares STDIN's buffer, so that a script can mix this with fgets().
OrFalse<StringRef> read_input_line(const String* prompt) {
    if (prompt) echo(*prompt);
    const StringRef line = find_constant("STDIN")->as<files::Stream>().read_line();
    if (!line) return std::nullopt;
    return line->view().ends_with('\n') ? String::make(line->view().substr(0, line->size() - 1)) : line;
}

bool append_to_file(files::Path path, std::string_view text) {
    const Ref<files::Stream> stream = files::open_stream(path, "a");
    return stream && stream->write(text) == text.size();
}

bool log_error(const String& message, int64_t type, std::optional<files::Path> destination,
               const String* /*mail_headers*/) {
    enum Type : int64_t { kMail = 1, kSocket = 2, kFile = 3, kStandardError = 4 };
    if (type == kSocket) throw_value_error("TCP/IP option is not available for error logging");
    if (type == kMail) {
        function_warning("Mail is not available for error logging");
        return false;
    }
    if (type == kFile) return append_to_file(destination.value_or(files::Path("")), message);

    if (type == kStandardError) {
        files::make_file_device(STDERR_FILENO, files::Ownership::Borrowed)
            ->write(fmt::format("{}\n", message));
    } else {
        log_message(message.c_str());
    }
    return true;
}

std::string_view interface_name() {
    return "cli";
}

int64_t process_id() {
    return getpid();
}

bool set_time_limit(int64_t seconds) {
    return runtime().settings.set_from_script("max_execution_time", std::to_string(seconds));
}

// PHP's "real" figures count whole chunks of 2 MB.
size_t memory_figure(size_t bytes, bool is_real) {
    constexpr size_t kChunk = size_t{2} << 20;
    return is_real ? (bytes / kChunk + 1) * kChunk : bytes;
}

size_t memory_usage(bool is_real) {
    return memory_figure(heap().used(), is_real);
}

size_t peak_memory_usage(bool is_real) {
    return memory_figure(std::max(heap().peak(), heap().used()), is_real);
}

void reset_peak_memory_usage() {
    heap().reset_peak();
}

constexpr Builtin kProcessFunctions[] = {
    builtin<get_variable>("getenv(?string $name = null, bool $local_only = false): array|string|false"),
    builtin<put_variable>("putenv(string $assignment): bool"),
    builtin<read_input_line>("readline(?string $prompt = null): string|false"),
    builtin<log_error>("error_log(string $message, int $message_type = 0, ?string $destination = null, "
                       "?string $additional_headers = null): bool"),
    builtin<interface_name>("php_sapi_name(): string|false"),
    builtin<process_id>("getmypid(): int|false"),
    builtin<set_time_limit>("set_time_limit(int $seconds): bool"),
    builtin<memory_usage>("memory_get_usage(bool $real_usage = false): int"),
    builtin<reset_peak_memory_usage>("memory_reset_peak_usage(): void"),
    builtin<peak_memory_usage>("memory_get_peak_usage(bool $real_usage = false): int"),
};

} // namespace
} // namespace process

void add_process_builtins(Library& library) {
    library.add(files::kArea, process::kProcessFunctions);
    process::add_clock_builtins(library);
    process::add_header_builtins(library);
    process::add_shell_builtins(library);
    process::add_handle_builtins(library);
    process::add_system_builtins(library);
    process::add_system_log_builtins(library);
    process::add_option_builtins(library);
}

} // namespace calf
