#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "library/standard/files/context.h"
#include "library/standard/files/devices.h"

namespace calf::files {

class Stream;

// The bits of the `$options` that a user's wrapper sees.
enum OpenOption : int {
    kUsePath = 1,
    kReportErrors = 8,
    kForInclude = 128,
    kResolvedPath = 0x4000,
    kForEngine = 0x10000,
    kForReading = 0x20000, // Only for locate().
};
// PHP's STREAM_URL_STAT_* constants.
enum StatusOption : int { kOfLink = 1, kQuietly = 2, kForStatFunction = 4 };
enum DirectoryOption : int { kRecursively = 1 };
// PHP's STREAM_META_* constants.
enum class Metadata : uint8_t { Times = 1, OwnerName, Owner, GroupName, Group, Permissions };

// Whether a mode of fopen() has any of the letters.
inline bool mode_has(std::string_view mode, std::string_view letters) {
    return mode.find_first_of(letters) != std::string_view::npos;
}

struct OpenRequest {
    // For a wrapper to return.
    std::nullptr_t fail(std::string reason) {
        failure = std::move(reason);
        return nullptr;
    }

    std::string url; // With its scheme, except for a plain file.
    std::string_view mode;
    int options = 0;
    StreamContext* context = nullptr; // May be null.

    // The wrapper may fill these in.
    std::string failure; // The end of "Failed to open stream: ", if there is more to say than that it failed.
    std::string opened_path;
};

// What stands behind the URLs of one scheme. Each operation declines by default.
class Wrapper : public InternalCell {
public:
    // The `wrapper_type` of stream_get_meta_data().
    virtual std::string_view label() const = 0;
    // Whether allow_url_fopen and allow_url_include govern it.
    virtual bool is_remote() const { return false; }

    // Null on failure, for which the caller warns.
    virtual Ref<Stream> open(OpenRequest& request);
    virtual Ref<Stream> open_directory(OpenRequest& request);
    virtual std::optional<FileStatus> status(const char* url, int options, StreamContext* context);
    // The URL that a relative path means to a script which this wrapper has opened, if it means one.
    virtual std::optional<std::string> find_relative(std::string_view /*script*/, std::string_view /*path*/,
                                                     bool /*is_include*/) {
        return std::nullopt;
    }

    virtual bool can_rename() const { return false; }
    // These warn of their own failures.
    virtual bool unlink(const char* url, StreamContext* context);
    virtual bool rename(const char* from, const char* to, StreamContext* context);
    virtual bool make_directory(const char* url, int64_t mode, bool is_recursive, StreamContext* context);
    virtual bool remove_directory(const char* url, StreamContext* context);
    // Nothing if the wrapper has no such operation.
    virtual std::optional<bool> change_metadata(const char* url, Metadata what, const Value& value);
};

using WrapperFactory = Ref<Wrapper> (*)();

// For a folder's add_NAME_builtins(). `scheme` must outlive the engine. The wrapper is made on first use.
void register_wrapper(std::string_view scheme, WrapperFactory factory);

// Whatever the script has registered in its place. Null for an unknown scheme.
Ref<Wrapper> built_in_wrapper(std::string_view scheme);

struct Location {
    Ref<Wrapper> wrapper;       // Null if the path may not be opened.
    const char* path = nullptr; // For the wrapper: without a file:// prefix.
    bool is_plain_file = false;
};

// As Wrapper::find_relative(), for the running script.
std::optional<std::string> find_near_script(std::string_view path, bool is_include);
// `options` may hold kReportErrors, kForInclude and kForReading.
Location locate(const char* path, int options = 0);

// As stat() and lstat(), through the path's wrapper and PHP's cache of the last answer, but with no warning.
std::optional<FileStatus> path_status(const char* path, int options = 0);
// As clearstatcache().
void forget_file_status();
// The same and the real paths, after anything that can remove or rename a file.
void forget_file_names();

} // namespace calf::files
