#include "library/standard/files/opening.h"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "runtime/collector/descriptors.h"
#include "runtime/loading/includes.h"

namespace calf::files {
namespace {

void search_include_path(OpenRequest& request) {
    locate(request.url.c_str()); // For its warning of an unknown scheme, which PHP gives here too.
    std::optional<std::string> found = resolve_include_path(request.url);
    if (!found) return;
    request.opened_path = *found;
    request.url = std::move(*found);
    request.options = (request.options & ~kUsePath) | kResolvedPath;
}

// The wrapper gets a request of its own, since it must leave the warning to its caller.
Ref<Stream> open_with(Ref<Stream> (Wrapper::*open)(OpenRequest&), OpenRequest& request) {
    const Location location =
        locate(request.url.c_str(), request.options | (mode_has(request.mode, "waxc+") ? 0 : kForReading));
    if (!location.wrapper) {
        request.failure = "no suitable wrapper could be found";
        return nullptr;
    }
    OpenRequest inner{location.path, request.mode, request.options & ~kReportErrors, request.context};
    Ref<Stream> stream = (*location.wrapper.*open)(inner);
    if (!inner.opened_path.empty()) request.opened_path = std::move(inner.opened_path);
    if (!stream) {
        request.failure = std::move(inner.failure);
        return nullptr;
    }
    stream->origin().wrapper = location.wrapper;
    stream->origin().is_plain_file = location.is_plain_file;
    return stream;
}

// A URL's password stays out of the message.
std::string without_password(std::string url) {
    const size_t scheme_end = url.find("://");
    const size_t at_sign = url.find('@', scheme_end);
    if (at_sign == std::string::npos) return url;
    const size_t size = at_sign - scheme_end - 3;
    return url.replace(scheme_end + 3, size, std::min<size_t>(size, 3), '.');
}

void report_failure_to_open(std::string_view what, const OpenRequest& request) {
    const int error = errno;
    check_pending();
    const std::string reason = request.failure.empty() ? "operation failed" : request.failure;
    warn_about(without_password(request.url), fmt::format("Failed to open {}: {}", what, reason));
    errno = error;
}

} // namespace

Ref<Stream> open_stream(OpenRequest& request) {
    if (request.url.empty()) throw_value_error("Path must not be empty");
    if (request.options & kUsePath) search_include_path(request);
    Ref<Stream> stream = open_with(&Wrapper::open, request);
    if (!stream) {
        if (request.options & kReportErrors) report_failure_to_open("stream", request);
        return nullptr;
    }
    stream->origin().uri = request.url;
    if (mode_has(request.mode, "a") && stream->device().is_scripted()) {
        stream->adopt_device_position();
    }
    return stream;
}

Ref<Stream> open_stream(Path path, std::string_view mode, bool use_include_path, Context context) {
    OpenRequest request{path.text(), mode, kReportErrors | (use_include_path ? kUsePath : 0),
                        context.resolve()};
    return open_stream(request);
}

Ref<Stream> open_directory(Path path, Context context) {
    OpenRequest request{path.text(), "r", kReportErrors, context.resolve()};
    if (request.url.empty()) return nullptr;
    errno = 0;
    Ref<Stream> stream = open_with(&Wrapper::open_directory, request);
    if (stream) {
        stream->origin().is_directory = true;
    } else {
        report_failure_to_open("directory", request);
    }
    return stream;
}

Ref<Stream> open_scratch_stream() {
    const std::optional<ScratchFile> file =
        retry_after_collecting([&] { return create_scratch_file(temporary_directory(), "php"); });
    if (!file) return nullptr;
    Ref<Stream> stream = make_stream(make_scratch_file_device(file->descriptor, file->path), "r+b");
    stream->origin() = {file->path, "r+b", built_in_wrapper("file"), true};
    return stream;
}

Ref<Stream> make_standard_stream(int descriptor) {
    constexpr const char* kUrls[] = {"php://stdin", "php://stdout", "php://stderr"};
    StreamOrigin origin{kUrls[descriptor], descriptor == STDIN_FILENO ? "rb" : "wb", built_in_wrapper("php")};
    Ref<Stream> stream = make_cell<Stream>(descriptor + 1, make_file_device(descriptor, Ownership::Borrowed),
                                           std::move(origin));
    stream->adopt_device_position();
    return stream;
}

} // namespace calf::files
