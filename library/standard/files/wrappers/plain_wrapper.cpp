#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <string>

#include "library/standard/files/opening.h"
#include "library/standard/files/wrappers/built_in.h"
#include "runtime/collector/descriptors.h"
#include "runtime/support/paths.h"

// file://, and every path that is no URL.
namespace calf::files {
namespace {

class FolderDevice final : public DirectoryDevice {
public:
    explicit FolderDevice(DIR* folder) : folder_(folder, closedir) {}

    std::string_view type_name() const override { return "dir"; }
    void finish() override { folder_.reset(); }

    std::optional<int64_t> seek(int64_t /*offset*/, int /*whence*/) override {
        rewinddir(folder_.get());
        return 0;
    }

    StringRef read_entry() override {
        const dirent* entry = readdir(folder_.get());
        return entry ? String::make(entry->d_name) : nullptr;
    }

private:
    std::unique_ptr<DIR, int (*)(DIR*)> folder_;
};

std::optional<int> open_flags(std::string_view mode) {
    constexpr std::string_view kLetters = "rwaxc";
    constexpr int kFlags[] = {0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND, O_CREAT | O_EXCL, O_CREAT};
    const size_t kind = mode.empty() ? std::string_view::npos : kLetters.find(mode.front());
    if (kind == std::string_view::npos) return std::nullopt;
    const int access = mode_has(mode, "+") ? O_RDWR : mode.front() == 'r' ? O_RDONLY : O_WRONLY;
    return kFlags[kind] | access | O_CLOEXEC | (mode_has(mode, "n") ? O_NONBLOCK : 0);
}

Ref<Stream> fail_with_errno(OpenRequest& request) {
    return request.fail(std::strerror(errno));
}

// Between file systems, a file moves by being copied.
bool move_by_copying(const char* from, const char* to, std::string_view both) {
    FileStatus source{};
    if (!copy_file(Path(from), Path(to)) || !succeeded(stat(from, &source), both)) return false;
    // Who may not give the file away still moves it, after the warning.
    const auto is_kept_if_permitted = [&](int outcome) {
        const bool is_forbidden = outcome != 0 && errno == EPERM;
        return succeeded(outcome, both) || is_forbidden;
    };
    // The owner comes first, since changing it clears the set-id bits.
    return is_kept_if_permitted(chown(to, source.st_uid, source.st_gid)) &&
           is_kept_if_permitted(chmod(to, source.st_mode)) && succeeded(std::remove(from), both);
}

class PlainWrapper final : public Wrapper {
public:
    std::string_view label() const override { return "plainfile"; }

    Ref<Stream> open(OpenRequest& request) override {
        const std::optional<int> flags = open_flags(request.mode);
        if (!flags) return request.fail(fmt::format("`{}' is not a valid mode for fopen", request.mode));
        if (!is_expandable(request.url)) return request.fail(std::strerror(EINVAL));
        const std::string path = collapse_dots_after_missing(request.url);
        const int descriptor = retry_after_collecting([&] { return ::open(path.c_str(), *flags, 0666); });
        if (descriptor < 0) return fail_with_errno(request);
        if (*flags & O_TRUNC) forget_file_status();
        std::unique_ptr<Device> device = make_file_device(descriptor);
        if ((request.options & kForInclude) && !S_ISREG(device->status().value_or(FileStatus{}).st_mode))
            return nullptr;
        return make_stream(std::move(device), request.mode);
    }

    Ref<Stream> open_directory(OpenRequest& request) override {
        DIR* folder = retry_after_collecting([&] { return opendir(request.url.c_str()); });
        return folder ? make_stream(std::make_unique<FolderDevice>(folder), "r") : fail_with_errno(request);
    }

    std::optional<FileStatus> status(const char* path, int options, StreamContext* /*context*/) override {
        FileStatus found{};
        if ((options & kOfLink ? lstat(path, &found) : stat(path, &found)) != 0) return std::nullopt;
        return found;
    }

    bool unlink(const char* path, StreamContext* /*context*/) override {
        forget_file_names();
        return succeeded(::unlink(path), path);
    }

    bool can_rename() const override { return true; }
    bool rename(const char* from, const char* to, StreamContext* /*context*/) override {
        forget_file_names();
        const std::string both = fmt::format("{},{}", from, to);
        const int outcome = std::rename(from, to);
        return outcome != 0 && errno == EXDEV ? move_by_copying(from, to, both) : succeeded(outcome, both);
    }

    bool make_directory(const char* path, int64_t permissions, bool is_recursive,
                        StreamContext* /*context*/) override {
        const auto mode = static_cast<mode_t>(permissions);
        if (!is_recursive) return succeeded(mkdir(path, mode));
        if (!is_expandable(path)) {
            function_warning("Invalid path");
            return false;
        }
        const std::string name = collapse_dots(path);
        const size_t last = name.find_last_not_of('/');
        for (size_t slash = name.find('/', 1); slash < last; slash = name.find('/', slash + 1)) {
            const int outcome = mkdir(name.substr(0, slash).c_str(), mode);
            if (outcome != 0 && errno != EEXIST) return succeeded(outcome);
        }
        return succeeded(mkdir(name.c_str(), mode));
    }

    bool remove_directory(const char* path, StreamContext* /*context*/) override {
        forget_file_names();
        return succeeded(rmdir(path), path);
    }
};

} // namespace

Ref<Wrapper> make_plain_wrapper() {
    return make_cell<PlainWrapper>();
}

} // namespace calf::files
