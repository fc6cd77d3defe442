#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "library/standard/files/opening.h"
#include "library/standard/files/wrappers/built_in.h"
#include "library/standard/strings/encoding.h"
#include "runtime/collector/descriptors.h"
#include "runtime/values/ascii.h"

// php://memory, temp, input, output, stdin, stdout, stderr, fd/ and filter/.
namespace calf::files {
namespace {

// `name` is what follows php://, in lowercase.
Ref<Stream> open_memory(const std::string& name, std::string_view mode) {
    constexpr const char* kModes[] = {"rb", "w+b", "a+b"};
    const MemoryAccess access = mode_has(mode, "a")    ? MemoryAccess::Append
                                : mode_has(mode, "w+") ? MemoryAccess::ReadWrite
                                                       : MemoryAccess::ReadOnly;
    const char* shown_mode = kModes[static_cast<size_t>(access)];
    if (name == "memory") return make_stream(make_memory_device(access), shown_mode);

    constexpr std::string_view kWithLimit = "temp/maxmemory:";
    constexpr int64_t kDefaultLimit = int64_t{2} << 20;
    const int64_t limit = name.starts_with(kWithLimit)
                              ? std::strtoll(name.c_str() + kWithLimit.size(), nullptr, 10)
                              : kDefaultLimit;
    if (limit < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    Ref<Stream> stream = make_stream(make_temp_device(access, limit), shown_mode);
    take_resource_id(); // PHP's is two streams, one inside the other.
    return stream;
}

Ref<Stream> open_duplicate(int original, OpenRequest& request) {
    const int descriptor = retry_after_collecting([&] { return fcntl(original, F_DUPFD_CLOEXEC, 0); });
    if (descriptor < 0) {
        return request.fail(
            fmt::format("Error duping file descriptor {}; possibly it doesn't exist: [{}]: {}", original,
                        errno, std::strerror(errno)));
    }
    Ref<Stream> stream = make_stream(make_file_device(descriptor), request.mode);
    stream->adopt_device_position();
    return stream;
}

Ref<Stream> open_numbered(const char* digits, OpenRequest& request) {
    char* end = nullptr;
    const int64_t number = std::strtoll(digits, &end, 10);
    if (end == digits || *end != '\0') {
        return request.fail("php://fd/ stream must be specified in the form php://fd/<orig fd>");
    }
    if (number < 0 || number >= getdtablesize()) {
        return request.fail(fmt::format("The file descriptors must be non-negative numbers smaller than {}",
                                        getdtablesize()));
    }
    return open_duplicate(static_cast<int>(number), request);
}

// Calls `visit` with each piece that is not empty, decoded as a URL's.
template <typename Visit>
void for_each_piece(std::string_view text, char separator, Visit visit) {
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find(separator));
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
        if (!piece.empty()) visit(url_decode(*String::make(piece), UrlCoding::Form)->c_str());
    }
}

void append_named_filter(Stream& stream, Direction direction, std::string_view name) {
    if (const Ref<Filter> filter = make_filter(name, Value::undef())) {
        stream.append_filter(direction, filter);
    } else {
        stream_warning("Unable to create filter ({})", name);
    }
}

// "read=a|b", "write=a|b", or "a|b" for whatever the mode allows.
void append_filter_list(Stream& stream, std::string_view list, std::string_view mode) {
    const std::string prefix = lowercase(list.substr(0, list.find('=') + 1));
    const bool has_direction = prefix == "read=" || prefix == "write=";
    const bool reads = has_direction ? prefix == "read=" : mode_has(mode, "r+");
    const bool writes = has_direction ? prefix == "write=" : mode_has(mode, "wa+");
    for_each_piece(list.substr(has_direction ? prefix.size() : 0), '|', [&](std::string_view name) {
        if (reads) append_named_filter(stream, Direction::Read, name);
        if (writes) append_named_filter(stream, Direction::Write, name);
    });
}

// `path` starts at the slash after "filter".
Ref<Stream> open_filtered(std::string_view path, OpenRequest& request) {
    constexpr std::string_view kResource = "/resource=";
    const size_t lists_end = path.find(kResource);
    if (lists_end == std::string_view::npos) throw_error("No URL resource specified");
    check_native_stack();
    OpenRequest inner{std::string(path.substr(lists_end + kResource.size())), request.mode, request.options,
                      request.context};
    Ref<Stream> stream = open_stream(inner);
    if (!stream) return nullptr;
    request.opened_path = std::move(inner.opened_path);
    for_each_piece(path.substr(0, lists_end), '/',
                   [&](std::string_view list) { append_filter_list(*stream, list, request.mode); });
    check_pending();
    return stream;
}

class PhpWrapper final : public Wrapper {
public:
    std::string_view label() const override { return "PHP"; }

    Ref<Stream> open(OpenRequest& request) override {
        const std::string_view path = std::string_view(request.url).substr(std::size("php://") - 1);
        const std::string name = lowercase(path);
        if (name == "memory" || name.starts_with("temp")) return open_memory(name, request.mode);
        if (name == "output") return make_stream(make_output_device(), "wb");
        if (name == "stdout") return open_duplicate(STDOUT_FILENO, request);
        if (name == "stderr") return open_duplicate(STDERR_FILENO, request);
        if (name.starts_with("filter/")) return open_filtered(path.substr(path.find('/')), request);
        if (name != "input" && name != "stdin" && !name.starts_with("fd/")) {
            stream_warning("Invalid php:// URL specified");
            return nullptr;
        }
        // What comes from outside is code only by the user's leave.
        if ((request.options & kForInclude) && !runtime().settings.get_bool("allow_url_include"))
            return nullptr;
        if (name == "input") return make_stream(make_input_device(), "rb");
        if (name == "stdin") return open_duplicate(STDIN_FILENO, request);
        return open_numbered(name.c_str() + std::size("fd/") - 1, request);
    }
};

} // namespace

Ref<Wrapper> make_php_wrapper() {
    return make_cell<PhpWrapper>();
}

} // namespace calf::files
