// The methods of SplFileObject and SplTempFileObject.

#include <optional>
#include <string>

#include "library/core/borrowed_functions.h"
#include "library/spl/files/file_object.h"
#include "library/spl/spl.h"
#include "library/standard/files/arguments.h"
#include "library/standard/strings/scanning.h"

namespace calf::spl {
namespace {

FileObject& file_of(This self) {
    return self.object.native<FileObject>();
}

Ref<files::Stream> stream_of(This self) {
    return file_of(self).stream();
}

void construct_file(This self, files::Path path, const String& mode, bool use_include_path,
                    files::Context context) {
    file_of(self).open_stream(String::make(path.text()), mode, use_include_path, context);
}

void construct_temporary(Frame& frame, This self, int64_t max_memory) {
    std::string url = max_memory < 0 ? "php://memory" : "php://temp";
    if (max_memory >= 0 && frame.argument_count > 0) url += fmt::format("/maxmemory:{}", max_memory);
    file_of(self).open_stream(String::make(url), *String::make("wb"), false, {});
    file_of(self).forget_directory();
}

bool is_at_end(This self) {
    return stream_of(self)->at_end();
}

Value read_bytes(This self, int64_t length) {
    if (length <= 0) throw_argument_value_error(1, "must be greater than 0");
    return borrow("fread", {stream_of(self), length});
}

// What the call leaves out comes from setCsvControl().
CsvDialect dialect_for_call(const Frame& call, uint32_t separator_number, std::string_view separator,
                            std::string_view enclosure, std::string_view escape) {
    const FileObject& file = call.self.as_object().native<FileObject>();
    CsvDialect dialect = checked_csv_dialect(separator_number, separator, enclosure, escape);
    if (call.argument_count < separator_number) dialect.separator = file.dialect.separator;
    if (call.argument_count < separator_number + 1) dialect.enclosure = file.dialect.enclosure;
    if (call.argument_count >= separator_number + 2) return dialect;
    if (!file.has_chosen_escape) {
        deprecated("{}(): the $escape parameter must be provided, as its default value will change, either "
                   "explicitly or via SplFileObject::setCsvControl()",
                   running_function_name());
        check_pending();
    }
    dialect.escape = file.dialect.escape;
    return dialect;
}

Value read_record(Frame& frame, This self, std::string_view separator, std::string_view enclosure,
                  std::string_view escape) {
    return file_of(self).take_record(dialect_for_call(frame, 1, separator, enclosure, escape));
}

Value write_record(Frame& frame, This self, const Array& fields, std::string_view separator,
                   std::string_view enclosure, std::string_view escape, std::string_view line_ending) {
    const CsvDialect dialect = dialect_for_call(frame, 2, separator, enclosure, escape);
    const StringRef record = format_csv_record(fields, dialect, line_ending);
    return borrow("fwrite", {stream_of(self), record});
}

void set_csv_control(Frame& frame, This self, std::string_view separator, std::string_view enclosure,
                     std::string_view escape) {
    file_of(self).dialect = csv_dialect(frame, 1, separator, enclosure, escape);
    if (frame.argument_count > 2) file_of(self).has_chosen_escape = true;
}

ArrayRef csv_control(This self) {
    const CsvDialect& dialect = file_of(self).dialect;
    return Array::list_of({String::character(dialect.separator), String::character(dialect.enclosure),
                           dialect.escape ? String::character(*dialect.escape) : String::empty()});
}

Value lock_file(This self, int64_t operation, Reference* would_block) {
    constexpr int64_t kLockKinds = 3;
    if ((operation & kLockKinds) == 0)
        throw_argument_value_error(1, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
    return borrow("flock",
                  {stream_of(self), operation, would_block != nullptr ? Value(*would_block) : Value()});
}

// For a method that has the name of the function that does its work.
Value apply_to_stream(Frame& frame, This self) {
    return borrow(*frame.function->name, {stream_of(self)});
}

Value seek_byte(This self, int64_t offset, int64_t whence) {
    file_of(self).forget_line();
    return borrow("fseek", {stream_of(self), offset, whence});
}

Value scan_line(This self, std::string_view format, Arguments variables) {
    return scan_formatted(*file_of(self).read_line_or_throw(), format, variables);
}

Value write_bytes(This self, const String& data, const Value& length) {
    return borrow("fwrite", {stream_of(self), data, length});
}

bool truncate_file(This self, int64_t size) {
    const Ref<files::Stream> stream = stream_of(self);
    if (size < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    if (!stream->device().can_truncate())
        throw_new("LogicException", fmt::format("Can't truncate file {}", *file_of(self).pathname()));
    return stream->device().truncate(size);
}

bool has_no_children() {
    return false;
}

void no_children() {}

constexpr Builtin kFileMethods[] = {
    builtin<construct_file>(
        R"(__construct(string $filename, string $mode = "r", bool $useIncludePath = false, $context = null))"),
    builtin<&FileObject::rewind>("tentative rewind(): void"),
    builtin<is_at_end>("tentative eof(): bool"),
    builtin<&FileObject::valid>("tentative valid(): bool"),
    builtin<&FileObject::take_line>("tentative fgets(): string"),
    builtin<read_bytes>("tentative fread(int $length): string|false"),
    builtin<read_record>(R"(tentative fgetcsv(string $separator = ",", string $enclosure = "\"", )"
                         R"(string $escape = "\\"): array|false)"),
    builtin<write_record>(
        R"(tentative fputcsv(array $fields, string $separator = ",", string $enclosure = "\"", )"
        R"(string $escape = "\\", string $eol = "\n"): int|false)"),
    builtin<set_csv_control>(R"(tentative setCsvControl(string $separator = ",", string $enclosure = "\"", )"
                             R"(string $escape = "\\"): void)"),
    builtin<csv_control>("tentative getCsvControl(): array"),
    builtin<lock_file>("tentative flock(int $operation, &$wouldBlock = null): bool"),
    builtin<apply_to_stream>("tentative fflush(): bool"),
    builtin<apply_to_stream>("tentative ftell(): int|false"),
    builtin<seek_byte>("tentative fseek(int $offset, int $whence = SEEK_SET): int"),
    builtin<&FileObject::take_character>("tentative fgetc(): string|false"),
    builtin<apply_to_stream>("tentative fpassthru(): int"),
    builtin<scan_line>("tentative fscanf(string $format, mixed &...$vars): array|int|null"),
    builtin<write_bytes>("tentative fwrite(string $data, ?int $length = null): int|false"),
    builtin<apply_to_stream>("tentative fstat(): array"),
    builtin<truncate_file>("tentative ftruncate(int $size): bool"),
    builtin<&FileObject::current>("tentative current(): array|string|false"),
    builtin<&FileObject::key>("tentative key(): int"),
    builtin<&FileObject::next>("tentative next(): void"),
    builtin<&FileObject::set_flags>("tentative setFlags(int $flags): void"),
    builtin<&FileObject::flags>("tentative getFlags(): int"),
    builtin<&FileObject::set_max_line_length>("tentative setMaxLineLen(int $maxLength): void"),
    builtin<&FileObject::max_line_length>("tentative getMaxLineLen(): int"),
    builtin<has_no_children>("tentative hasChildren(): false"),
    builtin<no_children>("tentative getChildren(): null"),
    builtin<&FileObject::seek>("tentative seek(int $line): void"),
    builtin<&FileObject::take_line>("tentative getCurrentLine(): string"),
    builtin<&FileObject::text>("__toString(): string"),
};

constexpr Builtin kTemporaryMethods[] = {
    builtin<construct_temporary>("__construct(int $maxMemory = 2097152)")};

constexpr BuiltinClass kFileClasses[] = {
    {.header = "class SplFileObject extends SplFileInfo implements RecursiveIterator, SeekableIterator",
     .members = "const DROP_NEW_LINE = 1; const READ_AHEAD = 2; const SKIP_EMPTY = 4; const READ_CSV = 8;",
     .methods = kFileMethods,
     .native = &kLayoutOf<FileObject>},
    {.header = "class SplTempFileObject extends SplFileObject", .methods = kTemporaryMethods},
};

} // namespace

void add_file_objects(Library& library) {
    library.add(kFileClasses);
}

} // namespace calf::spl
