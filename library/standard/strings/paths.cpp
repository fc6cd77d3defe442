#include <optional>
#include <utility>

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "library/text/recent_strings.h"

namespace calf {
namespace {

enum PathPart : int64_t { kDirname = 1, kBasename = 2, kExtension = 4, kFilename = 8, kAllParts = 15 };

std::string_view without_trailing_slashes(std::string_view path) {
    return path.substr(0, path.find_last_not_of('/') + 1);
}

std::string_view last_component(std::string_view path) {
    path = without_trailing_slashes(path);
    return path.substr(path.rfind('/') + 1);
}

std::string_view parent_of(std::string_view path) {
    if (path.empty()) return path;
    path = without_trailing_slashes(path);
    if (path.empty()) return "/";
    const size_t slash = path.rfind('/');
    if (slash == kNotFound) return ".";
    path = without_trailing_slashes(path.substr(0, slash));
    return path.empty() ? "/" : path;
}

StringRef php_basename(const String& path, std::string_view suffix) {
    std::string_view name = last_component(path);
    if (name.size() > suffix.size() && name.ends_with(suffix)) name.remove_suffix(suffix.size());
    return path.slice(name);
}

StringRef php_dirname(std::string_view path, int64_t levels) {
    if (levels < 1) throw_argument_value_error(2, "must be greater than or equal to 1");
    for (size_t previous_size = SIZE_MAX; levels > 0 && path.size() < previous_size; --levels) {
        previous_size = path.size();
        path = parent_of(path);
    }
    return String::make(path);
}

Value pathinfo(std::string_view path, int64_t flags) {
    const std::string_view directory = until_nul(parent_of(path));
    const std::string_view name = last_component(path);
    const size_t dot = name.rfind('.');
    const std::pair<std::string_view, std::optional<std::string_view>> parts[] = {
        {"dirname", directory.empty() ? std::nullopt : std::optional(directory)},
        {"basename", name},
        {"extension", dot == kNotFound ? std::nullopt : std::optional(name.substr(dot + 1))},
        {"filename", name.substr(0, dot)},
    };
    const ArrayRef all = flags == kAllParts ? Array::make_hash(std::size(parts)) : nullptr;
    for (int64_t flag = kDirname; const auto& [key, part] : parts) {
        const bool is_wanted = (flags & std::exchange(flag, flag << 1)) != 0;
        if (!is_wanted || !part) continue;
        if (!all) return *part;
        all->set(*recent_string(key), *part);
    }
    return all ? Value(all) : Value(String::empty());
}

constexpr Builtin kPathsFunctions[] = {
    builtin<php_basename>("basename(string $path, string $suffix = ''): string"),
    builtin<php_dirname>("dirname(string $path, int $levels = 1): string").frameless_in_php(1, 2),
    builtin<pathinfo>("pathinfo(string $path, int $flags = PATHINFO_ALL): array|string"),
};

constexpr BuiltinConstant kPathsConstants[] = {
    {"PATHINFO_DIRNAME", kDirname},   {"PATHINFO_BASENAME", kBasename}, {"PATHINFO_EXTENSION", kExtension},
    {"PATHINFO_FILENAME", kFilename}, {"PATHINFO_ALL", kAllParts},
};

} // namespace

void add_path_functions(Library& library) {
    library.add(kStringsArea, kPathsFunctions);
    library.add(kPathsConstants);
}

} // namespace calf
