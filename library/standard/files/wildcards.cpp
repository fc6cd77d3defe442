#include "library/standard/files/wildcards.h"

#include <fnmatch.h>
#include <glob.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <optional>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "runtime/binding/library.h"
#include "runtime/collector/descriptors.h"
#include "runtime/limits/spare_stack.h"
#include "runtime/support/utf8_locale.h"

namespace calf::files {
namespace {

// PHP has a glob() of its own, whose flags are not the C library's.
enum GlobFlag : int64_t {
    kStopOnError = 4,
    kMarkFolders = 8,
    kKeepUnmatched = 16,
    kLeaveUnsorted = 32,
    kExpandBraces = 128,
    kIgnoreEscapes = 4096,
    kOnlyFolders = 1 << 30,
};

constexpr int64_t kGlobFlags = kStopOnError | kMarkFolders | kKeepUnmatched | kLeaveUnsorted | kExpandBraces |
                               kIgnoreEscapes | kOnlyFolders;

// What glob() and fnmatch() take for each level of their recursion, apart from copies of the pattern.
constexpr size_t kWildcardFrameBytes = 4096;

int system_glob_flags(int64_t flags) {
    constexpr std::pair<GlobFlag, int> kTwins[] = {
        {kMarkFolders, GLOB_MARK},   {kKeepUnmatched, GLOB_NOCHECK},  {kLeaveUnsorted, GLOB_NOSORT},
        {kExpandBraces, GLOB_BRACE}, {kIgnoreEscapes, GLOB_NOESCAPE}, {kOnlyFolders, GLOB_ONLYDIR},
    };
    int system_flags = 0;
    for (const auto& [flag, twin] : kTwins) {
        if (flags & flag) system_flags |= twin;
    }
    return system_flags;
}

// To PHP only "[!" negates a set.
std::string with_plain_carets(std::string pattern) {
    for (size_t at = 0; (at = pattern.find("[^", at)) != std::string::npos;) {
        pattern.insert(++at, 1, '\\');
    }
    return pattern;
}

int is_fatal_to_glob(const char* /*folder*/, int error) {
    return error != ENOENT && error != ENOTDIR ? 1 : 0;
}

bool is_directory(const char* path) {
    FileStatus status{};
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// glob() recurses for each folder and each brace, with a buffer and a copy of the pattern in every frame.
int expand_wildcards(const char* pattern, int64_t flags, glob_t& found) {
    constexpr size_t kNameListBytes = size_t{128} << 10;
    const std::string_view text = pattern;
    const size_t depth =
        1 + std::count(text.begin(), text.end(), '/') + std::count(text.begin(), text.end(), '{');
    globfree(&found);
    int status = 0;
    run_with_stack(kNameListBytes + depth * (kWildcardFrameBytes + text.size()), [&] {
        status = glob(pattern, system_glob_flags(flags), flags & kStopOnError ? is_fatal_to_glob : nullptr,
                      &found);
    });
    return status;
}

Value find_paths(Path pattern, int64_t flags) {
    if (std::strlen(pattern.text()) >= PATH_MAX) {
        function_warning("Pattern exceeds the maximum allowed length of {} characters", PATH_MAX);
        return false;
    }
    if (flags & ~kGlobFlags) {
        function_warning("At least one of the passed flags is invalid or not supported on this platform");
        return false;
    }
    return or_false(matching_paths(pattern.text(), flags));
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

constexpr Builtin kWildcardFunctions[] = {
    builtin<find_paths>("glob(string $pattern, int $flags = 0): array|false"),
    builtin<matches_wildcards>("fnmatch(string $pattern, string $filename, int $flags = 0): bool"),
};

constexpr BuiltinConstant kWildcardConstants[] = {
    {"GLOB_BRACE", int64_t{kExpandBraces}},     {"GLOB_MARK", int64_t{kMarkFolders}},
    {"GLOB_NOSORT", int64_t{kLeaveUnsorted}},   {"GLOB_NOCHECK", int64_t{kKeepUnmatched}},
    {"GLOB_NOESCAPE", int64_t{kIgnoreEscapes}}, {"GLOB_ERR", int64_t{kStopOnError}},
    {"GLOB_ONLYDIR", int64_t{kOnlyFolders}},    {"GLOB_AVAILABLE_FLAGS", kGlobFlags},
    {"FNM_NOESCAPE", int64_t{FNM_NOESCAPE}},    {"FNM_PATHNAME", int64_t{FNM_PATHNAME}},
    {"FNM_PERIOD", int64_t{FNM_PERIOD}},        {"FNM_CASEFOLD", int64_t{FNM_CASEFOLD}},
};

} // namespace

ArrayRef matching_paths(const char* pattern, int64_t flags) {
    if (std::strlen(pattern) >= PATH_MAX) return nullptr;
    const std::string escaped = flags & kIgnoreEscapes ? pattern : with_plain_carets(pattern);
    glob_t found{};
    const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
    const int status =
        retry_after_collecting([&] { return expand_wildcards(escaped.c_str(), flags, found); });
    if (status != 0 && status != GLOB_NOMATCH) return nullptr;

    ArrayRef paths = Array::make(found.gl_pathc);
    for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
        // To the C library, GLOB_ONLYDIR is only a hint.
        if (!(flags & kOnlyFolders) || is_directory(path)) paths->append(path);
    }
    return paths;
}

void add_wildcard_builtins(Library& library) {
    library.add(kArea, kWildcardFunctions);
    library.add(kWildcardConstants);
}

} // namespace calf::files
