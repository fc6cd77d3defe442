#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "runtime/binding/library.h"
#include "runtime/loading/includes.h"
#include "runtime/model/class.h"
#include "runtime/support/paths.h"

// The functions that open a file, do their work and close it.
namespace calf::files {
namespace {

enum FileFlag : int64_t {
    kUseIncludePath = 1,
    kIgnoreNewLines = 2,
    kSkipEmptyLines = 4,
    kAppend = 8,
    kNoDefaultContext = 16,
};

OrFalse<StringRef> file_get_contents(Path path, bool use_include_path, Context context, int64_t offset,
                                     std::optional<int64_t> length) {
    if (length && *length < 0) throw_argument_value_error(5, "must be greater than or equal to 0");
    const Ref<Stream> stream = open_stream(path, "rb", use_include_path, context);
    if (!stream) return std::nullopt;
    if (offset != 0 && !stream->seek(offset, offset > 0 ? SEEK_SET : SEEK_END)) {
        function_warning("Failed to seek to position {} in the stream", offset);
        return std::nullopt;
    }
    return stream->read_all(length.value_or(-1));
}

ArrayRef split_lines(std::string_view text, char ending, int64_t flags) {
    ArrayRef lines = Array::make();
    while (!text.empty()) {
        const size_t newline = text.find(ending);
        std::string_view line = text.substr(0, newline == std::string_view::npos ? newline : newline + 1);
        text.remove_prefix(line.size());
        if ((flags & kIgnoreNewLines) && line.ends_with(ending)) {
            line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
        }
        if (!line.empty() || !(flags & kSkipEmptyLines)) lines->append(line);
    }
    return lines;
}

OrFalse<ArrayRef> file(Path path, int64_t flags, Context context) {
    if ((flags & ~(kUseIncludePath | kIgnoreNewLines | kSkipEmptyLines | kNoDefaultContext)) != 0) {
        throw_argument_value_error(2, "must be a valid flag value");
    }
    context.allows_default = (flags & kNoDefaultContext) == 0;
    const Ref<Stream> stream = open_stream(path, "rb", flags & kUseIncludePath, context);
    if (!stream) return std::nullopt;
    const StringRef text = stream->read_all();
    return split_lines(*text, stream->line_ending(*text), flags);
}

OrFalse<int64_t> readfile(Path path, bool use_include_path, Context context) {
    const Ref<Stream> stream = open_stream(path, "rb", use_include_path, context);
    if (!stream) return std::nullopt;
    return echo_stream(*stream);
}

Ref<Stream> open_for_replacing(Path path, int64_t flags, Context context) {
    const bool locks = flags & kLockExclusive;
    // A file that is to be locked must not be emptied until it is.
    const std::string_view mode = flags & kAppend ? "ab" : locks ? "cb" : "wb";
    if (mode == "cb" && std::strstr(path.local(), "://") != nullptr) {
        function_warning("Exclusive locks may only be set for regular files");
        return nullptr;
    }
    Ref<Stream> stream = open_stream(path, mode, flags & kUseIncludePath, context);
    if (!stream || !locks) return stream;
    if (!stream->device().can_lock() || !stream->device().lock(LOCK_EX)) {
        function_warning("Exclusive locks are not supported for this stream");
        return nullptr;
    }
    if (mode == "cb") stream->device().truncate(0);
    return stream;
}

OrFalse<size_t> write_pieces(Stream& stream, const Array& pieces) {
    size_t total = 0;
    for (const auto& [key, piece] : pieces) {
        const StringRef text = to_string(piece);
        if (stream.write(*text) != text->size()) {
            function_warning("Failed to write {} bytes to {}", text->size(), stream.origin().uri);
            return std::nullopt;
        }
        total += text->size();
    }
    return total;
}

OrFalse<size_t> write_whole(Stream& stream, const String& text) {
    const std::optional<size_t> written = stream.write(text);
    if (!written) return std::nullopt;
    if (*written == text.size()) return *written;
    function_warning("Only {} of {} bytes written, possibly out of free disk space", *written, text.size());
    return std::nullopt;
}

OrFalse<size_t> file_put_contents(Path path, const Value& data, int64_t flags, Context context) {
    Stream* source = data.is_resource() ? &stream_argument(data, 2, "stream") : nullptr;
    context.allows_default = (flags & kNoDefaultContext) == 0;
    const Ref<Stream> stream = open_for_replacing(path, flags, context);
    if (!stream) return std::nullopt;
    if (source) {
        const std::optional<size_t> copied = copy_stream(*source, *stream);
        return copied ? OrFalse<size_t>(*copied) : std::nullopt;
    }
    if (data.is_array()) return write_pieces(*stream, data.as_array());
    if (data.is_object() && !data.as_object().cls().magic.to_string) return std::nullopt;
    return write_whole(*stream, *to_string(data));
}

std::optional<FileStatus> fresh_status(Path path, int options, Context context) {
    const Location location = locate(path.text());
    if (!location.wrapper) return std::nullopt;
    const std::string name =
        location.is_plain_file ? collapse_dots_after_missing(location.path) : location.path;
    return location.wrapper->status(name.c_str(), options, context.resolve());
}

bool may_copy(Path from, Path to, Context context) {
    const std::optional<FileStatus> source = fresh_status(from, 0, context);
    if (!source) return true;
    if (S_ISDIR(source->st_mode)) {
        function_warning("The first argument to copy() function cannot be a directory");
        return false;
    }
    const std::optional<FileStatus> target = fresh_status(to, kQuietly, context);
    if (!target) return true;
    if (S_ISDIR(target->st_mode)) {
        function_warning("The second argument to copy() function cannot be a directory");
        return false;
    }
    if (source->st_ino == 0 || target->st_ino == 0)
        return collapse_dots(from.text()) != collapse_dots(to.text());
    return source->st_ino != target->st_ino || source->st_dev != target->st_dev;
}

OrFalse<std::string> stream_resolve_include_path(Path path) {
    std::optional<std::string> found = resolve_include_path(path.text());
    if (!found) return std::nullopt;
    return std::move(*found);
}

constexpr Builtin kWholeFilesFunctions[] = {
    builtin<file_get_contents>("file_get_contents(string $filename, bool $use_include_path = false, "
                               "$context = null, int $offset = 0, ?int $length = null): string|false"),
    builtin<file>("file(string $filename, int $flags = 0, $context = null): array|false"),
    builtin<readfile>(
        "readfile(string $filename, bool $use_include_path = false, $context = null): int|false"),
    builtin<file_put_contents>(
        "file_put_contents(string $filename, mixed $data, int $flags = 0, $context = null): int|false"),
    builtin<copy_file>("copy(string $from, string $to, $context = null): bool"),
    builtin<stream_resolve_include_path>("stream_resolve_include_path(string $filename): string|false"),
};

constexpr std::string_view kHasNoEffect =
    "#[Deprecated(since: '8.1', message: 'as the constant has no effect')]";

constexpr BuiltinConstant kWholeFilesConstants[] = {
    {"FILE_USE_INCLUDE_PATH", int64_t{kUseIncludePath}},
    {"FILE_IGNORE_NEW_LINES", int64_t{kIgnoreNewLines}},
    {"FILE_SKIP_EMPTY_LINES", int64_t{kSkipEmptyLines}},
    {"FILE_APPEND", int64_t{kAppend}},
    {"FILE_NO_DEFAULT_CONTEXT", int64_t{kNoDefaultContext}},
    {"FILE_TEXT", int64_t{0}, kHasNoEffect},
    {"FILE_BINARY", int64_t{0}, kHasNoEffect},
};

} // namespace

bool copy_file(Path from, Path to, Context context) {
    if (!may_copy(from, to, context)) return false;
    Ref<Stream> source = open_stream(from, "rb", false, context);
    const Ref<Stream> target = source ? open_stream(to, "wb", false, context) : nullptr;
    const bool is_copied = target && copy_stream(*source, *target).has_value();
    source = nullptr; // PHP closes it first.
    return is_copied;
}

void add_whole_file_builtins(Library& library) {
    library.add(kArea, kWholeFilesFunctions);
    library.add(kWholeFilesConstants);
}

} // namespace calf::files
