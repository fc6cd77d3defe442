#include "library/standard/files/status.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "runtime/binding/library.h"
#include "runtime/loading/real_paths.h"
#include "runtime/loading/urls.h"
#include "runtime/model/runtime.h"
#include "runtime/support/paths.h"

// stat() and the functions that give a part of its answer.
namespace calf::files {
namespace {

// As PHP's: the last answer of stat(), and the last of lstat().
struct StatusCache {
    struct Entry {
        std::string path; // Empty if there is no answer.
        FileStatus status{};
    };

    Entry of_target;
    Entry of_link;
};

// In the order of stat()'s array.
enum Field : size_t {
    kDevice,
    kInode,
    kMode,
    kLinkCount,
    kOwner,
    kGroup,
    kSpecialDevice,
    kSize,
    kAccessTime,
    kModificationTime,
    kChangeTime,
    kBlockSize,
    kBlockCount,
    kFieldCount
};

constexpr std::string_view kFieldNames[kFieldCount] = {"dev",   "ino",     "mode",  "nlink", "uid",
                                                       "gid",   "rdev",    "size",  "atime", "mtime",
                                                       "ctime", "blksize", "blocks"};

template <typename Status, typename Visit>
void for_each_field(Status& status, Visit visit) {
    size_t index = 0;
    const auto visit_all = [&](auto&... fields) { (visit(index++, fields), ...); };
    visit_all(status.st_dev, status.st_ino, status.st_mode, status.st_nlink, status.st_uid, status.st_gid,
              status.st_rdev, status.st_size, status.st_atime, status.st_mtime, status.st_ctime,
              status.st_blksize, status.st_blocks);
}

std::array<int64_t, kFieldCount> fields_of(const FileStatus& status) {
    std::array<int64_t, kFieldCount> fields{};
    for_each_field(status, [&](size_t index, auto field) { fields[index] = static_cast<int64_t>(field); });
    return fields;
}

// These functions take a name with a NUL in it for that of a missing file.
bool is_usable(const String& name) {
    return !name.is_empty() && name.view().find('\0') == std::string_view::npos;
}

std::optional<FileStatus> status_or_warning(const String& name, int options = 0) {
    if (!is_usable(name)) {
        if (!name.is_empty()) function_warning("Filename contains null byte");
        return std::nullopt;
    }
    const std::optional<FileStatus> status = path_status(name.c_str(), options);
    if (!status) function_warning("{}stat failed for {}", options & kOfLink ? "L" : "", name);
    return status;
}

// A URL that no wrapper knows is the name of a file, and must lead where fopen() would go.
std::string name_at(const Location& location) {
    const bool is_stray_url = location.is_plain_file && !scheme_of(location.path).empty();
    return is_stray_url ? collapse_dots_after_missing(location.path) : location.path;
}

StatusCache::Entry& cache_entry(int options) {
    StatusCache& cache = runtime().state<StatusCache>();
    return options & kOfLink ? cache.of_link : cache.of_target;
}

const FileStatus* cached_status(std::string_view path, int options) {
    const StatusCache::Entry& entry = cache_entry(options);
    return !path.empty() && entry.path == path ? &entry.status : nullptr;
}

std::optional<FileStatus> status_at(const Location& location, const char* path, int options) {
    if (!location.wrapper) return std::nullopt;
    if (const FileStatus* cached = cached_status(path, options)) return *cached;
    const std::optional<FileStatus> status =
        location.wrapper->status(name_at(location).c_str(), options | kForStatFunction, nullptr);
    if (!status) return std::nullopt;
    StatusCache::Entry& entry = cache_entry(options);
    entry.path = path;
    entry.status = *status;
    if (!S_ISLNK(status->st_mode)) cache_entry(0) = entry;
    return status;
}

// The three bits of the mode that hold for this process, in the place of R_OK, W_OK and X_OK.
mode_t own_permissions(const FileStatus& status) {
    if (status.st_uid == getuid()) return status.st_mode >> 6;
    if (status.st_gid == getgid() || group_member(status.st_gid) != 0) return status.st_mode >> 3;
    return status.st_mode;
}

template <int kPermission>
bool is_permitted(const String& name) {
    if (!is_usable(name)) return false;
    const Location location = locate(name.c_str(), kForReading);
    if (location.is_plain_file) {
        const bool may_be_url = name.view().find(':') != std::string_view::npos;
        return access(may_be_url ? name_at(location).c_str() : location.path, kPermission) == 0;
    }
    const std::optional<FileStatus> status = status_at(location, name.c_str(), kQuietly);
    return status && (own_permissions(*status) & kPermission) == kPermission;
}

template <mode_t kKind>
bool is_of_kind(const String& name) {
    if (!is_usable(name)) return false;
    const std::optional<FileStatus> status =
        path_status(name.c_str(), kQuietly | (kKind == S_IFLNK ? kOfLink : 0));
    return status && (status->st_mode & S_IFMT) == kKind;
}

template <Field kField>
Value file_field(const String& name) {
    const std::optional<FileStatus> status = status_or_warning(name);
    return status ? Value(fields_of(*status)[kField]) : Value(false);
}

Value file_kind(const String& name) {
    constexpr std::pair<mode_t, std::string_view> kKinds[] = {
        {S_IFREG, "file"}, {S_IFDIR, "dir"},   {S_IFLNK, "link"},    {S_IFIFO, "fifo"},
        {S_IFCHR, "char"}, {S_IFBLK, "block"}, {S_IFSOCK, "socket"},
    };
    const std::optional<FileStatus> status = status_or_warning(name, kOfLink);
    if (!status) return false;
    for (const auto& [kind, kind_name] : kKinds) {
        if ((status->st_mode & S_IFMT) == kind) return kind_name;
    }
    notice("filetype(): Unknown file type ({})", status->st_mode & S_IFMT);
    return "unknown";
}

Value describe(const std::optional<FileStatus>& status) {
    if (!status) return false;
    const std::array<int64_t, kFieldCount> fields = fields_of(*status);
    ArrayRef description = Array::make_hash(2 * kFieldCount);
    for (const int64_t field : fields) {
        description->append(field);
    }
    for (size_t index = 0; index < kFieldCount; ++index) {
        description->set(kFieldNames[index], fields[index]);
    }
    return description;
}

template <int kOptions>
Value describe_file(const String& name) {
    return describe(status_or_warning(name, kOptions));
}

Value describe_stream(Stream& stream) {
    return describe(stream.device().status());
}

void clear_status_cache(bool /*clear_realpath_cache*/, Path /*path*/) {
    forget_file_names();
}

constexpr Builtin kStatusFunctions[] = {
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
    builtin<file_field<kInode>>("fileinode(string $filename): int|false"),
    builtin<file_field<kOwner>>("fileowner(string $filename): int|false"),
    builtin<file_field<kGroup>>("filegroup(string $filename): int|false"),
    builtin<file_field<kAccessTime>>("fileatime(string $filename): int|false"),
    builtin<file_field<kModificationTime>>("filemtime(string $filename): int|false"),
    builtin<file_field<kChangeTime>>("filectime(string $filename): int|false"),
    builtin<file_kind>("filetype(string $filename): string|false"),
    builtin<describe_file<0>>("stat(string $filename): array|false"),
    builtin<describe_file<kOfLink>>("lstat(string $filename): array|false"),
    builtin<describe_stream>("fstat($stream): array|false"),
    builtin<clear_status_cache>(
        "clearstatcache(bool $clear_realpath_cache = false, string $filename = ''): void"),
};

} // namespace

std::optional<FileStatus> path_status(const char* path, int options) {
    if (const FileStatus* cached = cached_status(path, options)) return *cached;
    return status_at(locate(path, kForReading), path, options);
}

void forget_file_status() {
    StatusCache& cache = runtime().state<StatusCache>();
    cache.of_target.path.clear();
    cache.of_link.path.clear();
}

void forget_file_names() {
    forget_file_status();
    forget_real_paths();
}

FileStatus status_from_array(const Array& fields) {
    FileStatus status{};
    for_each_field(status, [&]<typename Number>(size_t index, Number& field) {
        if (const Value* value = fields.find(kFieldNames[index]))
            field = static_cast<Number>(to_int(value->deref()));
    });
    return status;
}

void add_status_builtins(Library& library) {
    library.add(kArea, kStatusFunctions);
}

} // namespace calf::files
