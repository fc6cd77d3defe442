#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "library/standard/strings/csv.h"
#include "library/standard/strings/formatting.h"
#include "library/standard/strings/scanning.h"
#include "runtime/binding/library.h"
#include "runtime/output/output.h"

// The functions that work on an open stream.
namespace calf::files {
namespace {

Value open(Path path, std::string_view mode, bool use_include_path, Context context) {
    return or_false(open_stream(path, mode, use_include_path, context));
}

Value open_temporary() {
    return or_false(open_scratch_stream());
}

bool close(Stream& stream) {
    if (stream.is_pinned() || stream.origin().is_directory) {
        function_warning("cannot close the provided stream, as it must not be manually closed");
        return false;
    }
    stream.close();
    return true;
}

bool is_at_end(Stream& stream) {
    return stream.at_end();
}

Value read_byte(Stream& stream) {
    StringRef byte = stream.read(1);
    return byte && !byte->is_empty() ? Value(std::move(byte)) : Value(false);
}

Value read_line(Stream& stream, std::optional<int64_t> length) {
    if (length && *length <= 0) throw_argument_value_error(2, "must be greater than 0");
    return or_false(stream.read_line(length ? *length - 1 : Stream::kNoLimit));
}

Value read_record(Stream& stream, int64_t length, std::string_view ending) {
    if (length < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return or_false(stream.read_record(length == 0 ? Stream::kDefaultChunk : length, ending));
}

Value read(Stream& stream, int64_t length) {
    if (length <= 0) throw_argument_value_error(2, "must be greater than 0");
    return or_false(stream.read(length));
}

bool seek_for_reading(Stream& stream, int64_t offset) {
    const std::optional<int64_t> position = stream.position();
    if (position == offset) return true;
    // Going forward works on a pipe too.
    const bool is_forward = position && offset > *position;
    if (is_forward ? stream.seek(offset - *position, SEEK_CUR) : stream.seek(offset, SEEK_SET)) return true;
    function_warning("Failed to seek to position {} in the stream", offset);
    return false;
}

Value read_rest(Stream& stream, std::optional<int64_t> length, int64_t offset) {
    if (length && *length < -1) throw_argument_value_error(2, "must be greater than or equal to -1");
    if (offset >= 0 && !seek_for_reading(stream, offset)) return false;
    return stream.read_all(length.value_or(-1));
}

Value scan(const Value& stream, std::string_view format, Arguments variables) {
    const StringRef line = stream_argument(stream, 1, "File-Handle").read_line();
    return line ? scan_formatted(*line, format, variables) : Value(false);
}

Value write(Stream& stream, std::string_view data, std::optional<int64_t> length) {
    return or_false(stream.write(length ? data.substr(0, std::max<int64_t>(*length, 0)) : data));
}

int64_t write_text(Stream& stream, const String& text) {
    stream.write(text);
    return static_cast<int64_t>(text.size());
}

int64_t write_formatted(Stream& stream, std::string_view format, Arguments values) {
    return write_text(stream, *format_values(format, values, 2));
}

int64_t write_formatted_array(Stream& stream, std::string_view format, const Array& values) {
    return write_text(stream, *format_array(format, values));
}

Value read_csv(Frame& frame, Stream& stream, std::optional<int64_t> length, std::string_view separator,
               std::string_view enclosure, std::string_view escape) {
    const CsvDialect dialect = csv_dialect(frame, 3, separator, enclosure, escape);
    stream_argument(frame.slots()[0], 1); // The handler of a deprecation may have closed it.
    const int64_t limit = length.value_or(0);
    if (limit < 0 || limit == INT64_MAX)
        throw_argument_value_error(2, "must be between 0 and {}", INT64_MAX - 1);
    const StringRef line = stream.read_line(limit == 0 ? Stream::kNoLimit : limit);
    if (!line) return false;
    return parse_csv_record(*line, dialect, [&stream] { return stream.read_line(); });
}

Value write_csv(Frame& frame, Stream& stream, const Array& fields, std::string_view separator,
                std::string_view enclosure, std::string_view escape, std::string_view line_ending) {
    const CsvDialect dialect = csv_dialect(frame, 3, separator, enclosure, escape);
    stream_argument(frame.slots()[0], 1); // The handler of a deprecation may have closed it.
    return or_false(stream.write(*format_csv_record(fields, dialect, line_ending)));
}

Value copy_to_stream(Stream& source, Stream& destination, std::optional<int64_t> length, int64_t offset) {
    if (offset > 0 && !source.seek(offset, SEEK_SET)) {
        function_warning("Failed to seek to position {} in the stream", offset);
        return false;
    }
    return or_false(copy_stream(source, destination, length.value_or(-1)));
}

// php://output leads to what `echo` has pending.
bool flush(Stream& stream) {
    const bool is_flushed = stream.flush();
    flush_output();
    return is_flushed;
}

template <int (*Synchronize)(int)>
bool synchronize(Stream& stream) {
    if (stream.device().type_name() != "STDIO") {
        function_warning("Can't fsync this stream!");
        return false;
    }
    return stream.flush() && Synchronize(stream.device().descriptor()) == 0;
}

int64_t seek(Stream& stream, int64_t offset, int64_t whence) {
    return stream.seek(offset, static_cast<int>(whence)) ? 0 : -1;
}

Value tell(Stream& stream) {
    return or_false(stream.position());
}

bool rewind(Stream& stream) {
    return stream.rewind();
}

bool truncate(Stream& stream, int64_t size) {
    if (size < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (stream.device().can_truncate()) return stream.device().truncate(size);
    function_warning("Can't truncate this stream!");
    return false;
}

bool lock(Stream& stream, int64_t operation, Reference* would_block) {
    constexpr int kOperations[] = {0, LOCK_SH, LOCK_EX, LOCK_UN};
    const int kind = kOperations[operation & kUnlock];
    if (kind == 0) throw_argument_value_error(2, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
    errno = 0;
    const int blocking = operation & kLockWithoutBlocking ? LOCK_NB : 0;
    const bool is_done = stream.device().lock(kind | blocking);
    if (would_block) would_block->assign(!is_done && errno == EWOULDBLOCK ? 1 : 0);
    return is_done;
}

template <int kDescriptor>
Value standard_stream() {
    return make_standard_stream(kDescriptor);
}

constexpr Builtin kStreamFunctions[] = {
    builtin<open>("fopen(string $filename, string $mode, bool $use_include_path = false, $context = null)"),
    builtin<open_temporary>("tmpfile()"),
    builtin<close>("fclose($stream): bool"),
    builtin<is_at_end>("feof($stream): bool"),
    builtin<read_byte>("fgetc($stream): string|false"),
    builtin<read_line>("fgets($stream, ?int $length = null): string|false"),
    builtin<read_record>("stream_get_line($stream, int $length, string $ending = ''): string|false"),
    builtin<read>("fread($stream, int $length): string|false"),
    builtin<read_rest>("stream_get_contents($stream, ?int $length = null, int $offset = -1): string|false"),
    builtin<scan>("fscanf($stream, string $format, mixed &...$vars): array|int|false|null"),
    builtin<write>("fwrite($stream, string $data, ?int $length = null): int|false"),
    builtin<write>("fputs($stream, string $data, ?int $length = null): int|false"),
    builtin<write_formatted>("fprintf($stream, string $format, mixed ...$values): int"),
    builtin<write_formatted_array>("vfprintf($stream, string $format, array $values): int"),
    builtin<read_csv>(R"(fgetcsv($stream, ?int $length = null, string $separator = ",", )"
                      R"(string $enclosure = "\"", string $escape = "\\"): array|false)"),
    builtin<write_csv>(R"(fputcsv($stream, array $fields, string $separator = ",", )"
                       R"(string $enclosure = "\"", string $escape = "\\", string $eol = "\n"): int|false)"),
    builtin<copy_to_stream>(
        "stream_copy_to_stream($from, $to, ?int $length = null, int $offset = 0): int|false"),
    builtin<echo_stream>("fpassthru($stream): int"),
    builtin<flush>("fflush($stream): bool"),
    builtin<seek>("fseek($stream, int $offset, int $whence = SEEK_SET): int"),
    builtin<tell>("ftell($stream): int|false"),
    builtin<rewind>("rewind($stream): bool"),
    builtin<truncate>("ftruncate($stream, int $size): bool"),
    builtin<lock>("flock($stream, int $operation, &$would_block = null): bool"),
    builtin<synchronize<fsync>>("fsync($stream): bool"),
    builtin<synchronize<fdatasync>>("fdatasync($stream): bool"),
};

constexpr BuiltinConstant kStreamConstants[] = {
    {"STDIN", &standard_stream<STDIN_FILENO>},
    {"STDOUT", &standard_stream<STDOUT_FILENO>},
    {"STDERR", &standard_stream<STDERR_FILENO>},
    {"SEEK_SET", int64_t{SEEK_SET}},
    {"SEEK_CUR", int64_t{SEEK_CUR}},
    {"SEEK_END", int64_t{SEEK_END}},
    {"LOCK_SH", int64_t{kLockShared}},
    {"LOCK_EX", int64_t{kLockExclusive}},
    {"LOCK_UN", int64_t{kUnlock}},
    {"LOCK_NB", int64_t{kLockWithoutBlocking}},
};

} // namespace

void add_stream_builtins(Library& library) {
    library.add(kArea, kStreamFunctions);
    library.add(kStreamConstants);
}

} // namespace calf::files
