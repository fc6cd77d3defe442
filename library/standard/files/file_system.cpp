#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <optional>
#include <string>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "runtime/binding/library.h"
#include "runtime/collector/descriptors.h"

// The functions that ask about a file or change it by name. Unlike PHP's, they keep no cache.
namespace calf::files {
namespace {

using Status = struct stat;
using StatusCall = int (*)(const char*, Status*);

// These functions take a name with a NUL in it for that of a missing file.
const char* local_name(const String& name) {
    return std::strlen(name.c_str()) == name.size() ? Path(name.c_str()).local() : "";
}

std::optional<Status> status_of(const String& name, StatusCall call = ::stat) {
    Status status{};
    if (call(local_name(name), &status) != 0) return std::nullopt;
    return status;
}

std::optional<Status> status_or_warning(const String& name) {
    const std::optional<Status> status = status_of(name);
    if (status || name.is_empty()) return status;
    if (*local_name(name) == '\0') {
        function_warning("Filename contains null byte");
    } else {
        function_warning("stat failed for {}", name);
    }
    return std::nullopt;
}

template <int kPermission>
bool is_permitted(const String& name) {
    return access(local_name(name), kPermission) == 0;
}

template <mode_t kKind>
bool is_of_kind(const String& name) {
    const std::optional<Status> status = status_of(name, kKind == S_IFLNK ? ::lstat : ::stat);
    return status && (status->st_mode & S_IFMT) == kKind;
}

// In the order of stat()'s array.
enum Field : size_t {
    kMode = 2,
    kSize = 7,
    kAccessTime = 8,
    kModificationTime = 9,
    kChangeTime = 10,
    kCount = 13
};

std::array<Value, kCount> fields_of(const Status& status) {
    return {status.st_dev,   status.st_ino,     status.st_mode,  status.st_nlink, status.st_uid,
            status.st_gid,   status.st_rdev,    status.st_size,  status.st_atime, status.st_mtime,
            status.st_ctime, status.st_blksize, status.st_blocks};
}

template <Field kField>
Value file_field(const String& name) {
    const std::optional<Status> status = status_or_warning(name);
    return status ? fields_of(*status)[kField] : Value(false);
}

ArrayRef describe(const Status& status) {
    constexpr std::string_view kNames[kCount] = {"dev",   "ino",     "mode",  "nlink", "uid",
                                                 "gid",   "rdev",    "size",  "atime", "mtime",
                                                 "ctime", "blksize", "blocks"};
    const std::array<Value, kCount> fields = fields_of(status);
    ArrayRef description = Array::make_hash(2 * kCount);
    for (const Value& field : fields) {
        description->append(field);
    }
    for (size_t index = 0; index < kCount; ++index) {
        description->set(kNames[index], fields[index]);
    }
    return description;
}

Value describe_file(const String& name) {
    const std::optional<Status> status = status_or_warning(name);
    return status ? Value(describe(*status)) : Value(false);
}

Value describe_stream(Stream& stream) {
    constexpr dev_t kMemoryDevice = 12; // PHP's choice.
    Status status{};
    if (stream.device().is_in_memory()) {
        status.st_mode = S_IFREG | (stream.origin().mode == "rb" ? 0444 : 0666);
        status.st_nlink = 1;
        status.st_dev = kMemoryDevice;
        status.st_rdev = static_cast<dev_t>(-1);
        status.st_blksize = status.st_blocks = -1;
        status.st_size = static_cast<off_t>(stream.device().size().value_or(0));
    } else if (fstat(stream.device().descriptor(), &status) != 0) {
        return false;
    }
    return describe(status);
}

// There is no cache, so every answer is as fresh as this asks for.
void clear_status_cache(bool /*clear_realpath_cache*/, Path /*path*/) {}

OrFalse<std::string> real_path(Path path) {
    std::array<char, PATH_MAX> resolved;
    if (realpath(*path.text() == '\0' ? "." : path.text(), resolved.data()) == nullptr) return std::nullopt;
    return resolved.data();
}

bool remove_file(Path path, Context /*context*/) {
    note_context_use();
    return succeeded(unlink(path.local()), path.local());
}

bool change_mode(Path path, int64_t permissions) {
    return succeeded(chmod(path.local(), static_cast<mode_t>(permissions)));
}

int64_t change_mask(std::optional<int64_t> mask) {
    const mode_t old_mask = umask(077);
    umask(static_cast<mode_t>(mask.value_or(old_mask)));
    return old_mask;
}

bool touch(Path path, std::optional<int64_t> modified, std::optional<int64_t> accessed) {
    if (*path.text() == '\0') return false;
    if (accessed && !modified) {
        throw_argument_value_error(2, "cannot be null when argument #3 ($atime) is an integer");
    }
    if (access(path.local(), F_OK) != 0) {
        const int descriptor =
            retry_after_collecting([&] { return open(path.local(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666); });
        if (descriptor < 0) {
            function_warning("Unable to create file {} because {}", path.text(), std::strerror(errno));
            return false;
        }
        close(descriptor);
    }
    const timespec times[] = {{accessed.value_or(modified.value_or(0)), 0}, {modified.value_or(0), 0}};
    if (utimensat(AT_FDCWD, path.local(), modified ? times : nullptr, 0) == 0) return true;
    function_warning("Utime failed: {}", std::strerror(errno));
    return false;
}

std::optional<ScratchFile> create_in(Path directory, std::string_view prefix) {
    const OrFalse<std::string> resolved = real_path(directory);
    return resolved ? retry_after_collecting([&] { return create_scratch_file(*resolved, prefix); })
                    : std::nullopt;
}

OrFalse<std::string> create_unique_file(Path directory, Path prefix_path) {
    constexpr size_t kLongestPrefix = 63;
    std::string_view prefix = prefix_path.text();
    while (prefix.ends_with('/')) {
        prefix.remove_suffix(1);
    }
    prefix = prefix.substr(prefix.rfind('/') + 1, kLongestPrefix);

    const bool has_directory = *directory.text() != '\0';
    std::optional<ScratchFile> file = has_directory ? create_in(directory, prefix) : std::nullopt;
    if (!file) {
        if (has_directory) notice("tempnam(): file created in the system's temporary directory");
        file = create_in(Path(temporary_directory().c_str()), prefix);
    }
    if (!file) return std::nullopt;
    close(file->descriptor);
    return file->path;
}

constexpr Builtin kFileSystemFunctions[] = {
    builtin<is_permitted<F_OK>>("file_exists(string $filename): bool"),
    builtin<is_permitted<R_OK>>("is_readable(string $filename): bool"),
    builtin<is_permitted<W_OK>>("is_writable(string $filename): bool"),
    builtin<is_permitted<W_OK>>("is_writeable(string $filename): bool"),
    builtin<is_permitted<X_OK>>("is_executable(string $filename): bool"),
    builtin<is_of_kind<S_IFREG>>("is_file(string $filename): bool"),
    builtin<is_of_kind<S_IFDIR>>("is_dir(string $filename): bool"),
    builtin<is_of_kind<S_IFLNK>>("is_link(string $filename): bool"),
    builtin<file_field<kSize>>("filesize(string $filename): int|false"),
    builtin<file_field<kMode>>("fileperms(string $filename): int|false"),
    builtin<file_field<kAccessTime>>("fileatime(string $filename): int|false"),
    builtin<file_field<kModificationTime>>("filemtime(string $filename): int|false"),
    builtin<file_field<kChangeTime>>("filectime(string $filename): int|false"),
    builtin<describe_file>("stat(string $filename): array|false"),
    builtin<describe_stream>("fstat($stream): array|false"),
    builtin<clear_status_cache>(
        "clearstatcache(bool $clear_realpath_cache = false, string $filename = ''): void"),
    builtin<real_path>("realpath(string $path): string|false"),
    builtin<remove_file>("unlink(string $filename, $context = null): bool"),
    builtin<change_mode>("chmod(string $filename, int $permissions): bool"),
    builtin<change_mask>("umask(?int $mask = null): int"),
    builtin<touch>("touch(string $filename, ?int $mtime = null, ?int $atime = null): bool"),
    builtin<create_unique_file>("tempnam(string $directory, string $prefix): string|false"),
    builtin<temporary_directory>("sys_get_temp_dir(): string"),
};

} // namespace

void add_file_system_builtins(Library& library) {
    library.add(kArea, kFileSystemFunctions);
}

} // namespace calf::files
