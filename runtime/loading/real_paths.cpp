#include "runtime/loading/real_paths.h"

#include <sys/stat.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <ctime>
#include <forward_list>

#include "runtime/model/runtime.h"
#include "runtime/values/name_map.h"

namespace calf {
namespace {

class RealPaths {
public:
    static RealPaths& fresh() {
        constexpr size_t kMostPaths = 4096;
        auto& known = runtime().state<RealPaths>();
        const std::time_t now = std::time(nullptr);
        if (known.second_ != now || known.count_ >= kMostPaths) known = {};
        known.second_ = now;
        return known;
    }

    const std::string_view* find(std::string_view path) const { return by_path_.find(path); }
    // Whether the path was found to hold no link, so that a file in it takes a single system call to resolve.
    bool has_real_folder(std::string_view path) const { return real_folders_.contains(folder_of(path)); }

    void add(std::string_view path, std::string_view real_path) {
        const std::string_view kept = texts_.emplace_front(real_path);
        real_folders_.add(folder_of(kept), true);
        if (path.starts_with('/')) by_path_.add(path == kept ? kept : texts_.emplace_front(path), kept);
        ++count_;
    }

private:
    // With its final slash.
    static std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

    std::forward_list<std::string> texts_;
    NameMap<std::string_view> by_path_;
    NameMap<bool> real_folders_;
    size_t count_ = 0;
    std::time_t second_ = 0;
};

std::optional<std::string> ask_system(const std::string& path, bool has_real_folder) {
    if (has_real_folder) {
        struct stat status {};
        if (lstat(path.c_str(), &status) != 0) return std::nullopt;
        if (S_ISREG(status.st_mode)) return path;
    }
    std::array<char, PATH_MAX> buffer;
    if (realpath(path.c_str(), buffer.data()) == nullptr) return std::nullopt;
    return buffer.data();
}

} // namespace

std::optional<std::string> resolve_real_path(std::string_view path) {
    RealPaths& known = RealPaths::fresh();
    if (const std::string_view* found = known.find(path)) return std::string(*found);
    std::optional<std::string> real_path = ask_system(std::string(path), known.has_real_folder(path));
    if (real_path) known.add(path, *real_path);
    return real_path;
}

void forget_real_paths() {
    runtime().state<RealPaths>() = {};
}

} // namespace calf
