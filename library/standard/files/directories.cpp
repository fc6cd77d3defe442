#include <dirent.h>
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "runtime/binding/library.h"
#include "runtime/collector/descriptors.h"
#include "runtime/limits/spare_stack.h"
#include "runtime/support/paths.h"
#include "runtime/support/utf8_locale.h"

namespace calf::files {
namespace {

enum Sorting : int64_t { kAscending, kDescending, kUnsorted };

constexpr int64_t kGlobFlags =
    GLOB_BRACE | GLOB_MARK | GLOB_NOSORT | GLOB_NOCHECK | GLOB_NOESCAPE | GLOB_ERR | GLOB_ONLYDIR;

// What glob() and fnmatch() take for each level of their recursion, apart from copies of the pattern.
constexpr size_t kWildcardFrameBytes = 4096;

bool is_directory(const char* path) {
    struct stat status {};
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool make_directory(Path path, int64_t permissions, bool is_recursive, Context /*context*/) {
    note_context_use();
    const auto mode = static_cast<mode_t>(permissions);
    const std::string name = is_recursive ? collapse_dots(path.local()) : path.local();
    if (is_recursive) {
        const size_t last = name.find_last_not_of('/');
        for (size_t slash = name.find('/', 1); slash < last; slash = name.find('/', slash + 1)) {
            const int status = mkdir(name.substr(0, slash).c_str(), mode);
            if (status != 0 && errno != EEXIST) return succeeded(status);
        }
    }
    return succeeded(mkdir(name.c_str(), mode));
}

bool remove_directory(Path path, Context /*context*/) {
    note_context_use();
    return succeeded(rmdir(path.local()), path.local());
}

OrFalse<ArrayRef> list_directory(Path path, int64_t sorting, Context /*context*/) {
    if (*path.text() == '\0') throw_argument_value_error(1, "must not be empty");
    const std::unique_ptr<DIR, int (*)(DIR*)> directory(
        retry_after_collecting([&] { return opendir(path.local()); }), closedir);
    if (!directory) {
        const int error = errno;
        warn_about(path.text(), fmt::format("Failed to open directory: {}", std::strerror(error)));
        function_warning("(errno {}): {}", error, std::strerror(error));
        return std::nullopt;
    }
    take_resource_id();

    std::vector<std::string> names;
    while (const dirent* entry = readdir(directory.get())) {
        names.emplace_back(entry->d_name);
    }
    if (sorting != kUnsorted) std::sort(names.begin(), names.end());
    if (sorting != kUnsorted && sorting != kAscending) std::reverse(names.begin(), names.end());
    ArrayRef list = Array::make(names.size());
    for (const std::string& name : names) {
        list->append(name);
    }
    return list;
}

// glob() recurses for each folder and each brace, with a buffer and a copy of the pattern in every frame.
int expand_wildcards(const char* pattern, int flags, glob_t& found) {
    constexpr size_t kNameListBytes = size_t{128} << 10;
    const std::string_view text = pattern;
    const size_t depth =
        1 + std::count(text.begin(), text.end(), '/') + std::count(text.begin(), text.end(), '{');
    globfree(&found);
    int status = 0;
    run_with_stack(kNameListBytes + depth * (kWildcardFrameBytes + text.size()),
                   [&] { status = glob(pattern, flags, nullptr, &found); });
    return status;
}

OrFalse<ArrayRef> find_paths(Path pattern, int64_t flags) {
    if (std::strlen(pattern.text()) >= PATH_MAX) {
        function_warning("Pattern exceeds the maximum allowed length of {} characters", PATH_MAX);
        return std::nullopt;
    }
    if (flags & ~kGlobFlags) {
        function_warning("At least one of the passed flags is invalid or not supported on this platform");
        return std::nullopt;
    }
    glob_t found{};
    const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
    const int status = retry_after_collecting(
        [&] { return expand_wildcards(pattern.text(), static_cast<int>(flags), found); });
    if (status != 0 && status != GLOB_NOMATCH) return std::nullopt;

    ArrayRef paths = Array::make(found.gl_pathc);
    for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
        // To the C library, GLOB_ONLYDIR is only a hint.
        if (!(flags & GLOB_ONLYDIR) || is_directory(path)) paths->append(path);
    }
    return paths;
}

bool is_all_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
}

bool matches_wildcards(Path pattern, Path name, int64_t flags) {
    const size_t pattern_size = std::strlen(pattern.text());
    const size_t name_size = std::strlen(name.text());
    if (std::max(pattern_size, name_size) >= PATH_MAX) {
        function_warning("{} exceeds the maximum allowed length of {} characters",
                         name_size >= PATH_MAX ? "Filename" : "Pattern", PATH_MAX);
        return false;
    }
    std::optional<Utf8Locale> locale; // PHP always runs in it, but it is slow to load.
    if (!is_all_ascii(pattern.text()) || !is_all_ascii(name.text())) locale.emplace();
    // Only the extended syntax recurses.
    const size_t depth = (flags & FNM_EXTMATCH) != 0 ? pattern_size + name_size : 0;
    int status = 0;
    run_with_stack(depth * (kWildcardFrameBytes + pattern_size),
                   [&] { status = fnmatch(pattern.text(), name.text(), static_cast<int>(flags)); });
    return status == 0;
}

OrFalse<std::string> current_directory() {
    std::array<char, PATH_MAX> path;
    if (getcwd(path.data(), path.size()) == nullptr) return std::nullopt;
    return path.data();
}

bool change_directory(Path path) {
    if (chdir(path.text()) == 0) return true;
    const int error = errno;
    function_warning("{} (errno {})", std::strerror(error), error);
    return false;
}

constexpr Builtin kDirectoriesFunctions[] = {
    builtin<make_directory>(
        "mkdir(string $directory, int $permissions = 0777, bool $recursive = false, $context = null): bool"),
    builtin<remove_directory>("rmdir(string $directory, $context = null): bool"),
    builtin<list_directory>("scandir(string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING, "
                            "$context = null): array|false"),
    builtin<find_paths>("glob(string $pattern, int $flags = 0): array|false"),
    builtin<matches_wildcards>("fnmatch(string $pattern, string $filename, int $flags = 0): bool"),
    builtin<current_directory>("getcwd(): string|false"),
    builtin<change_directory>("chdir(string $directory): bool"),
};

constexpr BuiltinConstant kDirectoriesConstants[] = {
    {"DIRECTORY_SEPARATOR", std::string_view("/")},
    {"PATH_SEPARATOR", std::string_view(":")},
    {"SCANDIR_SORT_ASCENDING", int64_t{kAscending}},
    {"SCANDIR_SORT_DESCENDING", int64_t{kDescending}},
    {"SCANDIR_SORT_NONE", int64_t{kUnsorted}},
    {"GLOB_BRACE", int64_t{GLOB_BRACE}},
    {"GLOB_MARK", int64_t{GLOB_MARK}},
    {"GLOB_NOSORT", int64_t{GLOB_NOSORT}},
    {"GLOB_NOCHECK", int64_t{GLOB_NOCHECK}},
    {"GLOB_NOESCAPE", int64_t{GLOB_NOESCAPE}},
    {"GLOB_ERR", int64_t{GLOB_ERR}},
    {"GLOB_ONLYDIR", int64_t{GLOB_ONLYDIR}},
    {"GLOB_AVAILABLE_FLAGS", kGlobFlags},
    {"FNM_NOESCAPE", int64_t{FNM_NOESCAPE}},
    {"FNM_PATHNAME", int64_t{FNM_PATHNAME}},
    {"FNM_PERIOD", int64_t{FNM_PERIOD}},
    {"FNM_CASEFOLD", int64_t{FNM_CASEFOLD}},
};

} // namespace

void add_directory_builtins(Library& library) {
    library.add(kArea, kDirectoriesFunctions);
    library.add(kDirectoriesConstants);
}

} // namespace calf::files
