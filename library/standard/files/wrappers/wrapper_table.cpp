#include <algorithm>
#include <string>
#include <vector>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "library/standard/files/wrappers/built_in.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/missing.h"
#include "runtime/loading/urls.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

// Which wrapper stands behind each scheme.
namespace calf::files {
namespace {

enum WrapperFlag : int64_t { kIsUrl = 1 };

struct BuiltInWrapper {
    std::string_view scheme;
    WrapperFactory factory;
    Ref<Wrapper> made;
};

struct BuiltInWrappers {
    std::vector<BuiltInWrapper> all;
};

struct Scheme {
    std::string name;
    Ref<Wrapper> user_wrapper; // Null for the built-in one.
};

// As the script has changed them, in the order of stream_get_wrappers().
struct Schemes {
    Schemes() {
        register_wrapper("php", make_php_wrapper);
        register_wrapper("file", make_plain_wrapper);
        register_wrapper("glob", make_glob_wrapper);
        register_wrapper("data", make_data_wrapper);
        for (const BuiltInWrapper& wrapper : runtime().state<BuiltInWrappers>().all) {
            all.push_back({std::string(wrapper.scheme)});
        }
    }

    const Scheme* find(std::string_view name) const {
        const auto found =
            std::find_if(all.begin(), all.end(), [&](const Scheme& one) { return one.name == name; });
        return found == all.end() ? nullptr : &*found;
    }
    bool remove(std::string_view name) {
        return std::erase_if(all, [&](const Scheme& one) { return one.name == name; }) != 0;
    }

    std::vector<Scheme> all;
};

Schemes& schemes() {
    return runtime().state<Schemes>();
}

Ref<Wrapper> wrapper_of(const Scheme& scheme) {
    return scheme.user_wrapper ? scheme.user_wrapper : built_in_wrapper(scheme.name);
}

// Nothing for a file on another host.
std::optional<const char*> path_in_file_url(const char* url) {
    constexpr std::string_view kLocalHost = "localhost/";
    const char* path = url + std::size("file://") - 1;
    if (strncasecmp(path, kLocalHost.data(), kLocalHost.size()) == 0) path += kLocalHost.size() - 1;
    if (*path != '/' && *path != '\0') return std::nullopt;
    return path + std::strspn(path, "/") - 1;
}

Location locate_file(const char* path, int options) {
    if (const Scheme* scheme = schemes().find("file"))
        return {wrapper_of(*scheme), path, !scheme->user_wrapper};
    if (options & kReportErrors) stream_warning("file:// wrapper is disabled in the server configuration");
    return {};
}

bool may_open_remote(std::string_view scheme, int options) {
    const auto is_allowed_by = [&](std::string_view setting) {
        if (runtime().settings.get_bool(setting)) return true;
        if (options & kReportErrors) {
            stream_warning("{}:// wrapper is disabled in the server configuration by {}=0", scheme, setting);
        }
        return false;
    };
    return is_allowed_by("allow_url_fopen") &&
           (!(options & kForInclude) || is_allowed_by("allow_url_include"));
}

bool register_class(std::string_view scheme, const String& class_name, int64_t flags) {
    const Class* cls = load_class(class_name);
    if (!cls) throw_argument_type_error(2, "must be a valid class name, {} given", class_name);
    take_resource_id(); // PHP keeps the registration in a resource.
    if (schemes().find(scheme)) {
        function_warning("Protocol {}:// is already defined.", scheme);
        return false;
    }
    if (!std::all_of(scheme.begin(), scheme.end(), is_scheme_character)) {
        function_warning("Invalid protocol scheme specified. Unable to register wrapper class {} to {}://",
                         cls->display_name(), scheme);
        return false;
    }
    schemes().all.push_back({std::string(scheme), make_user_wrapper(*cls, (flags & kIsUrl) != 0)});
    return true;
}

bool unregister_scheme(std::string_view scheme) {
    if (schemes().remove(scheme)) return true;
    function_warning("Unable to unregister protocol {}://", scheme);
    return false;
}

bool restore_scheme(std::string_view name) {
    if (!built_in_wrapper(name)) {
        function_warning("{}:// never existed, nothing to restore", name);
        return false;
    }
    if (const Scheme* scheme = schemes().find(name); scheme && !scheme->user_wrapper) {
        notice("stream_wrapper_restore(): {}:// was never changed, nothing to restore", name);
        return true;
    }
    schemes().remove(name);
    schemes().all.push_back({std::string(name)});
    return true;
}

ArrayRef list_schemes() {
    ArrayRef names = Array::make();
    for (const Scheme& scheme : schemes().all) {
        names->append(scheme.name);
    }
    return names;
}

constexpr Builtin kWrapperFunctions[] = {
    builtin<register_class>("stream_wrapper_register(string $protocol, string $class, int $flags = 0): bool"),
    builtin<register_class>("stream_register_wrapper(string $protocol, string $class, int $flags = 0): bool"),
    builtin<unregister_scheme>("stream_wrapper_unregister(string $protocol): bool"),
    builtin<restore_scheme>("stream_wrapper_restore(string $protocol): bool"),
    builtin<list_schemes>("stream_get_wrappers(): array"),
};

constexpr BuiltinConstant kWrapperConstants[] = {
    {"STREAM_IS_URL", int64_t{kIsUrl}},
    {"STREAM_USE_PATH", int64_t{kUsePath}},
    {"STREAM_IGNORE_URL", int64_t{2}},
    {"STREAM_REPORT_ERRORS", int64_t{kReportErrors}},
    {"STREAM_MUST_SEEK", int64_t{16}},
    {"STREAM_URL_STAT_LINK", int64_t{kOfLink}},
    {"STREAM_URL_STAT_QUIET", int64_t{kQuietly}},
    {"STREAM_MKDIR_RECURSIVE", int64_t{kRecursively}},
};

} // namespace

void register_wrapper(std::string_view scheme, WrapperFactory factory) {
    runtime().state<BuiltInWrappers>().all.push_back({scheme, factory});
}

Ref<Wrapper> built_in_wrapper(std::string_view scheme) {
    schemes(); // It registers this folder's own.
    for (BuiltInWrapper& wrapper : runtime().state<BuiltInWrappers>().all) {
        if (wrapper.scheme != scheme) continue;
        if (!wrapper.made) wrapper.made = wrapper.factory();
        return wrapper.made;
    }
    return nullptr;
}

bool has_plain_files() {
    const Scheme* scheme = schemes().find("file");
    return scheme && !scheme->user_wrapper;
}

std::optional<std::string> find_near_script(std::string_view path, bool is_include) {
    if (path.starts_with('/')) return std::nullopt;
    const Frame* frame = user_frame();
    if (frame == nullptr || frame->file().view().starts_with('/')) return std::nullopt;
    const std::string_view script = frame->file();
    const Scheme* scheme = schemes().find(scheme_of(script));
    return scheme ? wrapper_of(*scheme)->find_relative(script, path, is_include) : std::nullopt;
}

Location locate(const char* path, int options) {
    const std::string_view text = path;
    const std::string_view name = scheme_of(text);
    if (name.empty()) {
        const std::optional<std::string> url =
            options & kForReading ? find_near_script(text, false) : std::nullopt;
        return url ? locate(runtime().intern(*url).c_str(), options) : locate_file(path, options);
    }
    const Scheme* scheme = schemes().find(name);
    if (!scheme) scheme = schemes().find(lowercase(name));
    if (!scheme) {
        note_missing(Missing::Wrapper, name);
        stream_warning(
            "Unable to find the wrapper \"{}\" - did you forget to enable it when you configured PHP?",
            name.substr(0, 31));
        return locate_file(path, options);
    }
    if (equals_ignoring_case(name, "file")) {
        if (const std::optional<const char*> local = path_in_file_url(path))
            return locate_file(*local, options);
        if (options & kReportErrors) stream_warning("Remote host file access not supported, {}", path);
        return {};
    }
    Ref<Wrapper> wrapper = wrapper_of(*scheme);
    if (wrapper->is_remote() && !may_open_remote(name, options)) return {};
    return {std::move(wrapper), path};
}

void add_wrapper_builtins(Library& library) {
    library.add(kArea, kWrapperFunctions);
    library.add(kWrapperConstants);
}

} // namespace calf::files
