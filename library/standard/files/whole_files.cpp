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

OrFalse<StringRef> file_get_contents(Path path, bool use_include_path, Context /*context*/, int64_t offset,
                                     std::optional<int64_t> length) {
    if (length && *length < 0) throw_argument_value_error(5, "must be greater than or equal to 0");
    const Ref<Stream> stream = open_stream(path, "rb", use_include_path);
    if (!stream) return std::nullopt;
    if (offset != 0 && !stream->seek(offset, offset > 0 ? SEEK_SET : SEEK_END)) {
        function_warning("Failed to seek to position {} in the stream", offset);
        return std::nullopt;
    }
    return stream->read_all(length.value_or(-1));
}

ArrayRef split_lines(std::string_view text, int64_t flags) {
    ArrayRef lines = Array::make();
    while (!text.empty()) {
        const size_t newline = text.find('\n');
        std::string_view line = text.substr(0, newline == std::string_view::npos ? newline : newline + 1);
        text.remove_prefix(line.size());
        if ((flags & kIgnoreNewLines) && line.ends_with('\n')) {
            line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
        }
        if (!line.empty() || !(flags & kSkipEmptyLines)) lines->append(line);
    }
    return lines;
}

OrFalse<ArrayRef> file(Path path, int64_t flags, Context /*context*/) {
    if ((flags & ~(kUseIncludePath | kIgnoreNewLines | kSkipEmptyLines | kNoDefaultContext)) != 0) {
        throw_argument_value_error(2, "must be a valid flag value");
    }
    const Ref<Stream> stream = open_stream(path, "rb", flags & kUseIncludePath);
    if (!stream) return std::nullopt;
    return split_lines(*stream->read_all(), flags);
}

OrFalse<size_t> readfile(Path path, bool use_include_path, Context /*context*/) {
    const Ref<Stream> stream = open_stream(path, "rb", use_include_path);
    if (!stream) return std::nullopt;
    return echo_stream(*stream);
}

Ref<Stream> open_for_replacing(Path path, int64_t flags) {
    const bool locks = flags & kLockExclusive;
    // A file that is to be locked must not be emptied until it is.
    const std::string_view mode = flags & kAppend ? "ab" : locks ? "cb" : "wb";
    if (mode == "cb" && std::strstr(path.local(), "://") != nullptr) {
        function_warning("Exclusive locks may only be set for regular files");
        return nullptr;
    }
    Ref<Stream> stream = open_stream(path, mode, flags & kUseIncludePath);
    if (!stream || !locks) return stream;
    if (flock(stream->device().descriptor(), LOCK_EX) != 0) {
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

OrFalse<size_t> file_put_contents(Path path, const Value& data, int64_t flags, Context /*context*/) {
    Stream* source = data.is_resource() ? &stream_argument(data, 2, "stream") : nullptr;
    const Ref<Stream> stream = open_for_replacing(path, flags);
    if (!stream) return std::nullopt;
    if (source) {
        const std::optional<size_t> copied = copy_stream(*source, *stream);
        return copied ? OrFalse<size_t>(*copied) : std::nullopt;
    }
    if (data.is_array()) return write_pieces(*stream, data.as_array());
    if (data.is_object() && !data.as_object().cls().magic.to_string) return std::nullopt;
    return write_whole(*stream, *to_string(data));
}

bool may_copy(Path from, Path to) {
    struct stat source {};
    struct stat target {};
    if (stat(collapse_dots_after_missing(from.local()).c_str(), &source) != 0) return true;
    const bool target_exists = stat(collapse_dots_after_missing(to.local()).c_str(), &target) == 0;
    if (S_ISDIR(source.st_mode) || S_ISDIR(target.st_mode)) {
        function_warning("The {} argument to copy() function cannot be a directory",
                         S_ISDIR(source.st_mode) ? "first" : "second");
        return false;
    }
    return !target_exists || source.st_ino != target.st_ino || source.st_dev != target.st_dev;
}

bool copy(Path from, Path to, Context /*context*/) {
    if (!may_copy(from, to)) return false;
    const Ref<Stream> source = open_stream(from, "rb");
    const Ref<Stream> target = source ? open_stream(to, "wb") : nullptr;
    return target && copy_stream(*source, *target).has_value();
}

bool rename(Path from, Path to, Context context) {
    note_context_use();
    const std::string both = fmt::format("{},{}", from.local(), to.local());
    const int status = std::rename(from.local(), to.local());
    if (status == 0 || errno != EXDEV) return succeeded(status, both);

    // Between file systems, a file moves by being copied.
    struct stat source {};
    if (!copy(from, to, context) || !succeeded(stat(from.local(), &source), both)) return false;
    // Who may not give the file away still moves it, after the warning.
    const auto is_kept_if_permitted = [&](int outcome) {
        const bool is_forbidden = outcome != 0 && errno == EPERM;
        return succeeded(outcome, both) || is_forbidden;
    };
    // The owner comes first, since changing it clears the set-id bits.
    return is_kept_if_permitted(chown(to.local(), source.st_uid, source.st_gid)) &&
           is_kept_if_permitted(chmod(to.local(), source.st_mode)) &&
           succeeded(std::remove(from.local()), both);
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
    builtin<copy>("copy(string $from, string $to, $context = null): bool"),
    builtin<rename>("rename(string $from, string $to, $context = null): bool"),
    builtin<stream_resolve_include_path>("stream_resolve_include_path(string $filename): string|false"),
};

constexpr BuiltinConstant kWholeFilesConstants[] = {
    {"FILE_USE_INCLUDE_PATH", int64_t{kUseIncludePath}},
    {"FILE_IGNORE_NEW_LINES", int64_t{kIgnoreNewLines}},
    {"FILE_SKIP_EMPTY_LINES", int64_t{kSkipEmptyLines}},
    {"FILE_APPEND", int64_t{kAppend}},
    {"FILE_NO_DEFAULT_CONTEXT", int64_t{kNoDefaultContext}},
};

} // namespace

void add_whole_file_builtins(Library& library) {
    library.add(kArea, kWholeFilesFunctions);
    library.add(kWholeFilesConstants);
}

} // namespace calf::files
