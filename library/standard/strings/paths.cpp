#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"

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
    ArrayRef parts = Array::make_hash(4);
    if ((flags & kDirname) && !directory.empty()) parts->set("dirname", directory);
    if (flags & kBasename) parts->set("basename", name);
    if ((flags & kExtension) && dot != kNotFound) parts->set("extension", name.substr(dot + 1));
    if (flags & kFilename) parts->set("filename", name.substr(0, dot));
    if (flags == kAllParts) return parts;
    return parts->is_empty() ? Value(String::empty()) : parts->value_at(0);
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
