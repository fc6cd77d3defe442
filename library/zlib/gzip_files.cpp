// gzopen() and compress.zlib://.
#include <fcntl.h>
#include <unistd.h>

#include "library/standard/files/opening.h"
#include "library/zlib/codec.h"
#include "runtime/binding/library.h"
#include "runtime/limits/pipe_signal.h"
#include "runtime/model/runtime.h"

namespace calf::zlib {
namespace {

constexpr std::string_view kScheme = "compress.zlib://";

// zlib works on a copy of the inner stream's descriptor.
class GzipDevice final : public files::Device {
public:
    GzipDevice(gzFile file, Ref<files::Stream> inner) : file_(file), inner_(std::move(inner)) {}
    GzipDevice(const GzipDevice&) = delete;
    ~GzipDevice() override { gzclose(file_); }

    std::string_view type_name() const override { return "ZLIB"; }

    Reading read(std::span<char> buffer) override {
        const int count = gzread(file_, buffer.data(), std::min<size_t>(buffer.size(), INT32_MAX));
        if (count < 0) return {.has_failed = true};
        return {.count = static_cast<size_t>(count), .reached_end = gzeof(file_) != 0};
    }

    Writing write(std::string_view bytes) override {
        const PipeSignalShield shield;
        return {.count = gzfwrite(bytes.data(), 1, bytes.size(), file_)};
    }

    bool flush() override {
        const PipeSignalShield shield;
        return gzflush(file_, Z_SYNC_FLUSH) == Z_OK;
    }

    void finish() override {
        const PipeSignalShield shield;
        gzclose(std::exchange(file_, nullptr));
        inner_ = nullptr;
    }

    bool is_seekable() const override { return true; }

    std::optional<int64_t> seek(int64_t offset, int whence) override {
        if (whence == SEEK_END) {
            function_warning("SEEK_END is not supported");
            return std::nullopt;
        }
        const int64_t position = gzseek(file_, offset, whence);
        return position >= 0 ? std::optional(position) : std::nullopt;
    }

    bool can_lock() override { return inner_ && inner_->device().can_lock(); }
    bool lock(int operation) override { return inner_ && inner_->device().lock(operation); }

private:
    gzFile file_;
    Ref<files::Stream> inner_;
};

// The mode may hold a level and a strategy, as in "wb9f".
Ref<files::Stream> open_gzip(files::OpenRequest request) {
    const std::string mode(request.mode);
    if (mode.find('+') != std::string::npos) {
        if ((request.options & files::kReportErrors) != 0)
            function_warning("Cannot open a zlib stream for reading and writing at the same time!");
        return nullptr;
    }
    if (strncasecmp(request.url.c_str(), kScheme.data(), kScheme.size()) == 0)
        request.url.erase(0, kScheme.size());
    Ref<files::Stream> inner = files::open_stream(request);
    if (inner && inner->device().descriptor() < 0 && mode.starts_with('r')) {
        const Ref<files::Stream> source = std::exchange(inner, files::open_scratch_stream());
        if (!inner || !files::copy_stream(*source, *inner) || !inner->seek(0, SEEK_SET)) return nullptr;
    }
    const Value* option = request.context ? request.context->option("zlib", "level") : nullptr;
    const std::optional<int64_t> level = option ? std::optional(to_int(*option)) : std::nullopt;
    const int descriptor = inner ? fcntl(inner->expose_descriptor(), F_DUPFD_CLOEXEC, 0) : -1;
    if (descriptor < 0) return nullptr;
    gzFile file = gzdopen(descriptor, mode.c_str());
    if (!file) {
        close(descriptor);
        return nullptr;
    }
    if (level && *level >= -1 && *level <= 9) gzsetparams(file, static_cast<int>(*level), Z_DEFAULT_STRATEGY);
    Ref<files::Stream> stream =
        files::make_stream(std::make_unique<GzipDevice>(file, std::move(inner)), mode);
    stream->set_buffered(false); // zlib has a buffer of its own.
    return stream;
}

class GzipWrapper final : public files::Wrapper {
public:
    std::string_view label() const override { return "ZLIB"; }
    Ref<files::Stream> open(files::OpenRequest& request) override {
        check_native_stack();
        return open_gzip(
            {request.url, request.mode, request.options & ~files::kReportErrors, request.context});
    }
};

OrFalse<Ref<files::Stream>> open_file(files::Path path, std::string_view mode, bool use_include_path) {
    Ref<files::Stream> stream =
        open_gzip({path.text(), mode, files::kReportErrors | (use_include_path ? files::kUsePath : 0)});
    if (!stream) return std::nullopt;
    return stream;
}

OrFalse<ArrayRef> read_lines(files::Path path, bool use_include_path) {
    const auto stream = open_file(path, "rb", use_include_path);
    if (!stream) return std::nullopt;
    ArrayRef lines = Array::make();
    while (StringRef line = (*stream)->read_line()) {
        lines->append(std::move(line));
    }
    return lines;
}

Value echo_file(files::Path path, bool use_include_path) {
    const auto stream = open_file(path, "rb", use_include_path);
    return stream ? Value(files::echo_stream(**stream)) : Value(false);
}

constexpr Builtin kFileFunctions[] = {
    builtin<open_file>("gzopen(string $filename, string $mode, bool $use_include_path = false)"),
    builtin<read_lines>("gzfile(string $filename, bool $use_include_path = false): array|false"),
    builtin<echo_file>("readgzfile(string $filename, bool $use_include_path = false): int|false"),
};

// Runs the stream function that the running one is another name for: fread() for gzread().
Value call_stream_function(Frame& frame) {
    const std::string name = running_function_name().substr(2);
    return runtime().library->find_function(name == "rewind" ? name : 'f' + name)->function(frame);
}

constexpr Builtin kAliases[] = {
    {"gzwrite($stream, string $data, ?int $length = null): int|false", call_stream_function},
    {"gzputs($stream, string $data, ?int $length = null): int|false", call_stream_function},
    {"gzrewind($stream): bool", call_stream_function},
    {"gzclose($stream): bool", call_stream_function},
    {"gzeof($stream): bool", call_stream_function},
    {"gzgetc($stream): string|false", call_stream_function},
    {"gzgets($stream, ?int $length = null): string|false", call_stream_function},
    {"gzread($stream, int $length): string|false", call_stream_function},
    {"gzpassthru($stream): int", call_stream_function},
    {"gzseek($stream, int $offset, int $whence = SEEK_SET): int", call_stream_function},
    {"gztell($stream): int|false", call_stream_function},
};

} // namespace

void add_gzip_file_builtins(Library& library) {
    library.add("zlib", kFileFunctions);
    library.add("zlib", kAliases);
    files::register_wrapper("compress.zlib",
                            []() -> Ref<files::Wrapper> { return make_cell<GzipWrapper>(); });
}

} // namespace calf::zlib
