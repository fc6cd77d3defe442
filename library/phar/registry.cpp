#include "library/phar/registry.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>

#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"

namespace calf::phar {
namespace {

struct OpenArchives {
    std::map<std::string, std::unique_ptr<Archive>> by_real_path;
    // Their aliases and real paths.
    std::map<std::string, const Archive*, std::less<>> by_name;
};

bool is_file(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

// Tries each start of the text that ends before a slash, and then the whole.
template <typename Find>
std::optional<Place> split(std::string_view text, Find find) {
    for (size_t end = 0; end < text.size();) {
        end = std::min(text.find('/', end + 1), text.size());
        if (const Archive* archive = find(text.substr(0, end)))
            return Place{archive, normal_path(text.substr(end))};
    }
    return std::nullopt;
}

} // namespace

const Archive& open_archive(const std::string& path) {
    const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
    OpenArchives& open = runtime().state<OpenArchives>();
    if (real && open.by_real_path.contains(real.get())) return *open.by_real_path[real.get()];
    std::optional<std::string> bytes = real ? read_source(real.get()) : std::nullopt;
    if (!bytes) throw Malformed{fmt::format(R"(unable to open phar for reading "{}")", path)};
    auto archive = std::make_unique<Archive>(real.get(), std::move(*bytes));
    if (archive->signature_name.empty() && runtime().settings.get_bool("phar.require_hash"))
        throw Malformed{fmt::format(R"(phar "{}" does not have a signature)", archive->path)};
    if (!archive->alias.empty()) add_alias(*archive, archive->alias);
    open.by_name[archive->path] = archive.get();
    return *(open.by_real_path[real.get()] = std::move(archive));
}

void add_alias(const Archive& archive, const std::string& alias) {
    if (alias.find_first_of("/\\:;") != std::string::npos)
        throw Malformed{fmt::format(R"(Invalid alias "{}" specified for phar "{}")", alias, archive.path)};
    const Archive* owner = runtime().state<OpenArchives>().by_name.try_emplace(alias, &archive).first->second;
    if (owner == &archive) return;
    throw Malformed{
        fmt::format(R"(alias "{}" is already used for archive "{}" cannot be overloaded with "{}")", alias,
                    owner->path, archive.path)};
}

std::string Place::url() const {
    return fmt::format("{}{}{}{}", kScheme, archive->path, name.empty() ? "" : "/", name);
}

std::optional<Place> find_place(std::string_view url) {
    url.remove_prefix(kScheme.size());
    const auto& by_name = runtime().state<OpenArchives>().by_name;
    const std::optional<Place> known = split(url, [&](std::string_view start) {
        const auto found = by_name.find(start);
        return found != by_name.end() ? found->second : nullptr;
    });
    if (known) return known;
    return split(url, [](std::string_view start) {
        return is_file(std::string(start)) ? &open_archive(std::string(start)) : nullptr;
    });
}

} // namespace calf::phar
