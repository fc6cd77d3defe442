#include "library/standard/files/opening.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "runtime/collector/descriptors.h"
#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"
#include "runtime/support/paths.h"
#include "runtime/values/ascii.h"

namespace calf::files {
namespace {

constexpr std::string_view kStandardNames[] = {"stdin", "stdout", "stderr"};
constexpr size_t kDefaultTempMemory = size_t{2} << 20;

struct ResourceNumbering {
    int64_t last_id = 3; // The standard streams come first.
    bool has_context = false;
};

Ref<Stream> fail(Path path, std::string_view reason) {
    warn_about(path.text(), fmt::format("Failed to open stream: {}", reason));
    return nullptr;
}

Ref<Stream> make_stream(std::unique_ptr<Device> device, StreamOrigin origin) {
    return make_cell<Stream>(take_resource_id(), std::move(device), std::move(origin));
}

bool has_any(std::string_view mode, std::string_view letters) {
    return mode.find_first_of(letters) != std::string_view::npos;
}

std::optional<int> open_flags(std::string_view mode) {
    constexpr std::string_view kLetters = "rwaxc";
    constexpr int kFlags[] = {0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND, O_CREAT | O_EXCL, O_CREAT};
    const size_t kind = mode.empty() ? std::string_view::npos : kLetters.find(mode.front());
    if (kind == std::string_view::npos) return std::nullopt;
    const int access = has_any(mode, "+") ? O_RDWR : mode.front() == 'r' ? O_RDONLY : O_WRONLY;
    return kFlags[kind] | access | O_CLOEXEC | (has_any(mode, "n") ? O_NONBLOCK : 0);
}

Ref<Stream> open_file(Path path, const char* local_path, std::string_view mode) {
    const std::optional<int> flags = open_flags(mode);
    if (!flags) return fail(path, fmt::format("`{}' is not a valid mode for fopen", mode));
    const std::string collapsed = collapse_dots_after_missing(local_path);
    const int descriptor = retry_after_collecting([&] { return open(collapsed.c_str(), *flags, 0666); });
    if (descriptor < 0) return fail(path, std::strerror(errno));
    return make_stream(make_file_device(descriptor), {path.text(), std::string(mode)});
}

std::optional<int64_t> number_after(std::string_view prefix, std::string_view name) {
    if (!name.starts_with(prefix)) return std::nullopt;
    int64_t number = 0;
    if (std::from_chars(name.begin() + prefix.size(), name.end(), number).ec != std::errc())
        return std::nullopt;
    return number;
}

Ref<Stream> open_memory(Path path, std::string_view name, std::string_view mode) {
    const MemoryAccess access = has_any(mode, "a")    ? MemoryAccess::Append
                                : has_any(mode, "w+") ? MemoryAccess::ReadWrite
                                                      : MemoryAccess::ReadOnly;
    constexpr const char* kModes[] = {"rb", "w+b", "a+b"};
    StreamOrigin origin{path.text(), kModes[static_cast<size_t>(access)], false};
    if (name == "memory") return make_stream(make_memory_device(access), std::move(origin));

    const int64_t memory_limit = number_after("temp/maxmemory:", name).value_or(kDefaultTempMemory);
    if (memory_limit < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    Ref<Stream> stream = make_stream(make_temp_device(access, memory_limit), std::move(origin));
    take_resource_id(); // PHP's is two streams, one inside the other.
    return stream;
}

Ref<Stream> open_descriptor(Path path, int64_t original, std::string_view mode) {
    const int descriptor = retry_after_collecting([&] {
        return fcntl(static_cast<int>(std::clamp<int64_t>(original, -1, INT32_MAX)), F_DUPFD_CLOEXEC, 0);
    });
    if (descriptor < 0) {
        return fail(path, fmt::format("Error duping file descriptor {}; possibly it doesn't exist: [{}]: {}",
                                      original, errno, std::strerror(errno)));
    }
    return make_stream(make_file_device(descriptor), {path.text(), std::string(mode), false});
}

// `name` is what follows php://, in lowercase.
Ref<Stream> open_php_stream(Path path, std::string_view name, std::string_view mode) {
    if (name == "memory" || name.starts_with("temp")) return open_memory(path, name, mode);
    if (name == "output") return make_stream(make_output_device(), {path.text(), "wb", false});
    // The body of a request, which a command does not have.
    if (name == "input")
        return make_stream(make_memory_device(MemoryAccess::ReadOnly), {path.text(), "rb", false});
    if (const std::optional<int64_t> descriptor = number_after("fd/", name)) {
        return open_descriptor(path, *descriptor, mode);
    }
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (name == kStandardNames[descriptor]) return open_descriptor(path, descriptor, mode);
    }
    function_warning("Invalid php:// URL specified");
    return fail(path, "operation failed");
}

// What comes before "://", if the path is a URL.
std::string_view scheme_of(std::string_view path) {
    const auto* end = std::find_if_not(path.begin(), path.end(), [](char byte) {
        return is_alpha(byte) || is_digit(byte) || byte == '+' || byte == '-' || byte == '.';
    });
    const size_t length = end - path.begin();
    return length > 1 && path.substr(length).starts_with("://") ? path.substr(0, length) : "";
}

} // namespace

Ref<Stream> open_stream(Path path, std::string_view mode, bool use_include_path) {
    note_context_use();
    const std::string_view text = path.text();
    if (text.empty()) throw_value_error("Path must not be empty");

    const std::string_view scheme = scheme_of(text);
    if (equals_ignoring_case(scheme, "php")) {
        return open_php_stream(path, lowercase(text.substr(std::size("php://") - 1)), mode);
    }
    if (!scheme.empty() && !equals_ignoring_case(scheme, "file")) {
        function_warning(
            "Unable to find the wrapper \"{}\" - did you forget to enable it when you configured PHP?",
            scheme);
    }
    if (equals_ignoring_case(scheme, "file") && path.local() == path.text()) {
        function_warning("Remote host file access not supported, {}", text);
        return fail(path, "no suitable wrapper could be found");
    }
    const std::optional<std::string> found = use_include_path ? resolve_include_path(text) : std::nullopt;
    return open_file(path, found ? found->c_str() : path.local(), mode);
}

Ref<Stream> open_scratch_stream() {
    const std::optional<ScratchFile> file =
        retry_after_collecting([&] { return create_scratch_file(temporary_directory(), "php"); });
    if (!file) return nullptr;
    return make_stream(make_scratch_file_device(file->descriptor, file->path), {file->path, "r+b"});
}

Ref<Stream> make_standard_stream(int descriptor) {
    StreamOrigin origin{fmt::format("php://{}", kStandardNames[descriptor]),
                        descriptor == STDIN_FILENO ? "rb" : "wb", false};
    return make_cell<Stream>(descriptor + 1, make_file_device(descriptor, Ownership::Borrowed),
                             std::move(origin));
}

int64_t take_resource_id() {
    return ++runtime().state<ResourceNumbering>().last_id;
}

void note_context_use() {
    if (!std::exchange(runtime().state<ResourceNumbering>().has_context, true)) take_resource_id();
}

} // namespace calf::files
