#include <sys/stat.h>
#include <sys/statvfs.h>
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
#include "runtime/loading/real_paths.h"
#include "runtime/support/paths.h"

// The functions that make, move, link and remove files by name.
namespace calf::files {
namespace {

// A user's wrapper for file:// gets the name as the script wrote it.
const char* name_for(const Location& location, Path path) {
    return location.is_plain_file ? location.path : path.text();
}

Location locate_or_warn(Path path) {
    Location location = locate(path.text());
    if (!location.wrapper) function_warning("Unable to locate stream wrapper");
    return location;
}

bool remove_file(Path path, Context context) {
    StreamContext* resolved = context.resolve();
    const Location location = locate_or_warn(path);
    return location.wrapper && location.wrapper->unlink(name_for(location, path), resolved);
}

bool rename_file(Path from, Path to, Context context) {
    const Location source = locate_or_warn(from);
    if (!source.wrapper) return false;
    if (!source.wrapper->can_rename()) {
        function_warning("{} wrapper does not support renaming", source.wrapper->label());
        return false;
    }
    const Location target = locate(to.text());
    if (target.wrapper.get() != source.wrapper.get()) {
        function_warning("Cannot rename a file across wrapper types");
        return false;
    }
    return source.wrapper->rename(name_for(source, from), name_for(target, to), context.resolve());
}

bool make_directory(Path path, int64_t permissions, bool is_recursive, Context context) {
    StreamContext* resolved = context.resolve();
    const Location location = locate(path.text());
    return location.wrapper &&
           location.wrapper->make_directory(name_for(location, path), permissions, is_recursive, resolved);
}

bool remove_directory(Path path, Context context) {
    StreamContext* resolved = context.resolve();
    const Location location = locate(path.text());
    return location.wrapper && location.wrapper->remove_directory(name_for(location, path), resolved);
}

bool may_link(Path target, Path name) {
    if (is_expandable(target.text()) && is_expandable(name.text())) return true;
    function_warning("{}", std::strerror(ENOENT));
    return false;
}

bool make_symbolic_link(Path target, Path name) {
    return may_link(target, name) &&
           succeeded(symlink(target.text(), collapse_dots_after_missing(name.text()).c_str()));
}

bool make_hard_link(Path target, Path name) {
    return may_link(target, name) && succeeded(link(target.text(), name.text()));
}

OrFalse<std::string> read_link(Path path) {
    std::array<char, PATH_MAX> target;
    const ssize_t size = readlink(path.text(), target.data(), target.size());
    if (!succeeded(size < 0 ? -1 : 0)) return std::nullopt;
    return std::string(target.data(), size);
}

int64_t link_device(Path path) {
    FileStatus status{};
    return succeeded(lstat(path.text(), &status)) ? static_cast<int64_t>(status.st_dev) : -1;
}

OrFalse<std::string> real_path(Path path) {
    std::optional<std::string> resolved = resolve_real_path(*path.text() == '\0' ? "." : path.text());
    if (!resolved) return std::nullopt;
    return std::move(*resolved);
}

// Paths are remembered too briefly to be worth listing.
ArrayRef real_path_cache() {
    return Array::empty();
}

int64_t real_path_cache_size() {
    return 0;
}

using VolumeStatus = struct statvfs;

template <fsblkcnt_t VolumeStatus::*kBlocks>
OrFalse<double> disk_space(Path path) {
    if (!is_expandable(path.text())) return std::nullopt;
    VolumeStatus volume{};
    if (!succeeded(statvfs(path.text(), &volume))) return std::nullopt;
    return static_cast<double>(volume.*kBlocks) * static_cast<double>(volume.f_frsize);
}

int64_t change_mask(std::optional<int64_t> mask) {
    const mode_t old_mask = umask(077);
    umask(static_cast<mode_t>(mask.value_or(old_mask)));
    return old_mask;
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
    builtin<remove_file>("unlink(string $filename, $context = null): bool"),
    builtin<rename_file>("rename(string $from, string $to, $context = null): bool"),
    builtin<make_directory>(
        "mkdir(string $directory, int $permissions = 0777, bool $recursive = false, $context = null): bool"),
    builtin<remove_directory>("rmdir(string $directory, $context = null): bool"),
    builtin<make_symbolic_link>("symlink(string $target, string $link): bool"),
    builtin<make_hard_link>("link(string $target, string $link): bool"),
    builtin<read_link>("readlink(string $path): string|false"),
    builtin<link_device>("linkinfo(string $path): int|false"),
    builtin<real_path>("realpath(string $path): string|false"),
    builtin<real_path_cache>("realpath_cache_get(): array"),
    builtin<real_path_cache_size>("realpath_cache_size(): int"),
    builtin<disk_space<&VolumeStatus::f_blocks>>("disk_total_space(string $directory): float|false"),
    builtin<disk_space<&VolumeStatus::f_bavail>>("disk_free_space(string $directory): float|false"),
    builtin<disk_space<&VolumeStatus::f_bavail>>("diskfreespace(string $directory): float|false"),
    builtin<change_mask>("umask(?int $mask = null): int"),
    builtin<create_unique_file>("tempnam(string $directory, string $prefix): string|false"),
    builtin<temporary_directory>("sys_get_temp_dir(): string"),
};

} // namespace

void add_file_system_builtins(Library& library) {
    library.add(kArea, kFileSystemFunctions);
}

} // namespace calf::files
