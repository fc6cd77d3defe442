#include "runtime/support/paths.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

namespace calf {
namespace {

std::string collapse_dots_after(std::string_view path, bool (*may_collapse)(const std::string& folder)) {
    std::string result = path.starts_with('/') ? "/" : "";
    for (size_t start = 0, end = 0; start < path.size(); start = end + 1) {
        end = std::min(path.find('/', start), path.size());
        const std::string_view part = path.substr(start, end - start);
        if (part.empty()) continue;
        const size_t last_start = result.rfind('/') + 1;
        const std::string_view last = std::string_view(result).substr(last_start);
        const bool follows_name = !last.empty() && last != "." && last != "..";
        if ((part == "." || part == "..") && follows_name && may_collapse(result)) {
            if (part == "..") result.resize(last_start > 1 ? last_start - 1 : last_start);
            continue;
        }
        if (!last.empty()) result += '/';
        result += part;
    }
    if (result.empty() && !path.empty()) result = ".";
    if (path.ends_with('/') && !result.ends_with('/')) result += '/';
    return result;
}

} // namespace

std::string collapse_dots(std::string_view path) {
    return collapse_dots_after(path, [](const std::string& /*folder*/) { return true; });
}

std::string collapse_dots_after_missing(std::string_view path) {
    return collapse_dots_after(path, [](const std::string& folder) {
        struct stat status {};
        return lstat(folder.c_str(), &status) != 0 && errno == ENOENT;
    });
}

} // namespace calf
