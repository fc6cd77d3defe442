#include "runtime/loading/includes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "runtime/collector/descriptors.h"
#include "runtime/errors/errors.h"
#include "runtime/loading/real_paths.h"
#include "runtime/loading/unit_reuse.h"
#include "runtime/loading/urls.h"
#include "runtime/model/runtime.h"
#include "runtime/support/paths.h"

namespace calf {
namespace {

constexpr std::string_view kFileScheme = "file://";

struct IncludedFiles {
    ArrayRef paths = Array::make_hash(); // As keys.
};

struct InstalledUnpacker {
    ScriptUnpacker unpack = nullptr;
};

std::string_view without_file_scheme(std::string_view path) {
    return path.starts_with(kFileScheme) ? path.substr(kFileScheme.size()) : path;
}

// One that only a wrapper can open.
bool is_foreign_url(std::string_view path) {
    return !scheme_of(path).empty() && !path.starts_with("file:///");
}

// `folder` may be a URL.
std::optional<std::string> find_in(std::string_view folder, std::string_view name) {
    std::string path = fmt::format("{}/{}", without_file_scheme(folder), name);
    if (!is_foreign_url(path)) return resolve_real_path(path);
    if (url_reader() == nullptr || !url_reader()->exists(path)) return std::nullopt;
    return path;
}

bool is_once(IncludeKind kind) {
    return kind == IncludeKind::IncludeOnce || kind == IncludeKind::RequireOnce;
}

bool has_nul(std::string_view path) {
    return path.find('\0') != std::string_view::npos;
}

Inclusion fail_inclusion(IncludeKind kind, const String& operand) {
    check_pending();
    const std::string search_path = *runtime().settings.get("include_path");
    if (kind == IncludeKind::Require || kind == IncludeKind::RequireOnce) {
        throw_error("Failed opening required '{}' (include_path='{}')", operand.c_str(), search_path);
    }
    warning("{}(): Failed opening '{}' for inclusion (include_path='{}')", keyword_of(kind), operand.c_str(),
            search_path);
    return {.result = false};
}

Inclusion load_url(IncludeKind kind, const String& operand, const std::optional<std::string>& resolved) {
    // The _once forms have searched by now, and PHP takes a URL that they found for a new name.
    const bool is_resolved = resolved && !(is_once(kind) && is_foreign_url(*resolved));
    const std::optional<UrlSource> source = url_reader()->read(
        {keyword_of(kind), resolved ? *resolved : operand.view(), is_resolved, is_once(kind)});
    if (!source) return fail_inclusion(kind, operand);
    check_pending();
    if (!source->text) return {.result = true};
    const StringRef path = String::make(source->path);
    note_included_file(*path);
    return {.unit = load_or_reuse(*source->text, *path, Loader::Start::InText)};
}

Inclusion load_evaluated_code(const String& code) {
    if (code.is_empty()) return {.result = false};
    const SourceLocation site = current_location();
    const StringRef file = String::make(fmt::format("{}({}) : eval()'d code", site.file, site.line));
    return {.unit = load_or_reuse(code, *file, Loader::Start::InCode)};
}

} // namespace

std::optional<std::string> read_source(const std::string& path) {
    const int file =
        retry_after_collecting([&] { return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK); });
    if (file < 0) return std::nullopt;
    struct stat status {};
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(file);
        errno = ENOTTY; // What PHP reports for a directory.
        return std::nullopt;
    }
    if (static_cast<size_t>(status.st_size) > heap().limit()) {
        close(file);
        errno = EFBIG;
        return std::nullopt;
    }
    std::string source;
    source.reserve(status.st_size);
    std::array<char, 16384> block;
    ssize_t count = 0;
    while ((count = TEMP_FAILURE_RETRY(read(file, block.data(), block.size()))) > 0) {
        source.append(block.data(), count);
    }
    close(file);
    if (count < 0) return std::nullopt;
    return source;
}

Inclusion load_inclusion(IncludeKind kind, const String& operand) {
    if (kind == IncludeKind::Eval) return load_evaluated_code(operand);
    if (operand.is_empty()) throw_value_error("Path must not be empty");
    if (has_nul(operand)) return fail_inclusion(kind, operand);

    const bool has_plain_files = url_reader() == nullptr || url_reader()->has_plain_files();
    if (is_once(kind) && has_plain_files && operand.view().starts_with('/') && was_included(operand))
        return {.result = true};

    std::optional<std::string> resolved = resolve_include_path(operand);
    if (!resolved && !is_foreign_url(operand)) {
        resolved = resolve_real_path(collapse_dots_after_missing(without_file_scheme(operand)));
    }
    const StringRef path = resolved ? String::make(*resolved) : StringRef(operand);
    const bool is_url =
        url_reader() != nullptr && (is_foreign_url(*path) || !url_reader()->has_plain_files());
    // A URL has its name only once it is open.
    if (is_once(kind) && (resolved || !is_url) && was_included(*path)) return {.result = true};
    if (is_url) return load_url(kind, operand, resolved);

    const std::optional<std::string> source = read_source(path->c_str());
    if (!source && errno == EFBIG) fatal_error("Cannot include {}: it is larger than memory_limit", operand);
    if (!source) {
        warning("{}({}): Failed to open stream: {}", keyword_of(kind), operand, std::strerror(errno));
        return fail_inclusion(kind, operand);
    }
    if (url_reader() != nullptr) url_reader()->note_plain_file();
    note_included_file(*path);
    return {.unit = load_or_reuse(unpack_script(*source, *path), *path, Loader::Start::InText)};
}

std::optional<std::string> resolve_include_path(std::string_view path) {
    if (has_nul(path) || is_foreign_url(path)) return std::nullopt;
    if (path.starts_with(kFileScheme)) return resolve_real_path(without_file_scheme(path));
    if (url_reader() != nullptr) {
        if (std::optional<std::string> url = url_reader()->find_near_script(path)) return url;
    }
    if (path.starts_with('/') || path.starts_with("./") || path.starts_with("../")) {
        return resolve_real_path(path);
    }
    const std::string directories = *runtime().settings.get("include_path");
    for (size_t start = 0; start < directories.size();) {
        // The colon of a URL separates nothing.
        const std::string_view scheme = scheme_of(std::string_view(directories).substr(start));
        const size_t after_scheme = start + (scheme.empty() || scheme == ".." ? 0 : scheme.size() + 1);
        const size_t end = std::min(directories.find(':', after_scheme), directories.size());
        if (auto found = find_in(directories.substr(start, end - start), path)) return found;
        start = end + 1;
    }
    // Last, beside the running script.
    const std::string_view script = current_location().file;
    const size_t slash = script.rfind('/');
    if (slash == std::string_view::npos) return std::nullopt;
    return find_in(script.substr(0, slash), path);
}

void set_script_unpacker(ScriptUnpacker unpack) {
    runtime().state<InstalledUnpacker>().unpack = unpack;
}

std::string_view unpack_script(std::string_view source, std::string_view path) {
    const ScriptUnpacker unpack = runtime().state<InstalledUnpacker>().unpack;
    return unpack != nullptr ? unpack(source, path) : source;
}

bool was_included(const String& path) {
    return runtime().state<IncludedFiles>().paths->find_name(path) != nullptr;
}

void note_included_file(const String& path) {
    runtime().state<IncludedFiles>().paths->set(ArrayKey::verbatim(path), true);
}

ArrayRef included_files() {
    const Array& paths = *runtime().state<IncludedFiles>().paths;
    ArrayRef list = Array::make(paths.size());
    for (const Array::Entry entry : paths) {
        list->append(entry.key.to_value());
    }
    return list;
}

} // namespace calf
