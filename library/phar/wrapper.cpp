// phar://
#include <algorithm>

#include "library/phar/registry.h"
#include "library/standard/files/arguments.h"
#include "runtime/model/runtime.h"

namespace calf::phar {
namespace {

using files::FileStatus;

struct Interception {
    bool is_on = false;
};

FileStatus status_of(const Entry& entry) {
    constexpr mode_t kReadableBits = 0555;
    FileStatus status{};
    status.st_mode = (entry.is_directory ? S_IFDIR : S_IFREG) | (entry.flags & kReadableBits);
    status.st_nlink = 1;
    status.st_size = entry.size;
    status.st_atime = status.st_mtime = status.st_ctime = entry.time;
    return status;
}

class EntryDevice final : public files::Device {
public:
    EntryDevice(StringRef contents, const Entry& entry) : contents_(std::move(contents)), entry_(entry) {}

    std::string_view type_name() const override { return "phar-stream"; }
    Writing write(std::string_view /*bytes*/) override { return files::refuse_write(); }
    bool is_seekable() const override { return true; }
    std::optional<FileStatus> status() override { return status_of(entry_); }

    Reading read(std::span<char> buffer) override {
        const size_t count = contents_->view().copy(buffer.data(), buffer.size(), position_);
        position_ += count;
        return {count, position_ == contents_->size()};
    }

    std::optional<int64_t> seek(int64_t offset, int whence) override {
        const auto size = static_cast<int64_t>(contents_->size());
        const int64_t base = whence == SEEK_END   ? size
                             : whence == SEEK_CUR ? static_cast<int64_t>(position_)
                                                  : 0;
        if (offset < -base || offset > size - base) return std::nullopt;
        position_ = base + offset;
        return position_;
    }

private:
    StringRef contents_;
    Entry entry_;
    size_t position_ = 0;
};

class ListingDevice final : public files::DirectoryDevice {
public:
    explicit ListingDevice(const Place& place) {
        const std::string prefix = place.name.empty() ? "" : place.name + "/";
        const auto& entries = place.archive->entries;
        for (auto each = entries.upper_bound(prefix);
             each != entries.end() && each->first.starts_with(prefix); ++each) {
            const std::string_view name = std::string_view(each->first).substr(prefix.size());
            if (name.find('/') == std::string_view::npos && each->first != ".phar") names_.push_back(name);
        }
    }

    std::string_view type_name() const override { return "phar dir"; }
    StringRef read_entry() override {
        return next_ < names_.size() ? String::make(names_[next_++]) : nullptr;
    }
    std::optional<int64_t> seek(int64_t /*offset*/, int /*whence*/) override { return next_ = 0; }

private:
    std::vector<std::string_view> names_;
    size_t next_ = 0;
};

// Nothing unless the URL leads to an entry.
std::optional<Place> find_quietly(std::string_view url) {
    try {
        std::optional<Place> place = find_place(url);
        return place && place->archive->find(place->name) != nullptr ? place : std::nullopt;
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

Place require_place(const std::string& url) {
    const std::optional<Place> place = find_place(url);
    if (!place) throw Malformed{fmt::format(R"(phar error: invalid url or non-existent phar "{}")", url)};
    return *place;
}

class PharWrapper final : public files::Wrapper {
public:
    std::string_view label() const override { return "phar"; }

    Ref<files::Stream> open(files::OpenRequest& request) override {
        if (files::mode_has(request.mode, "waxc+"))
            return request.fail("phar error: write operations disabled by the php.ini setting phar.readonly");
        try {
            const Place place = require_place(request.url);
            const Entry* entry = place.archive->find(place.name);
            if (entry == nullptr || entry->is_directory) {
                return request.fail(fmt::format(R"(phar error: "{}" is not a file in phar "{}")", place.name,
                                                place.archive->path));
            }
            request.opened_path = place.url();
            return files::make_stream(
                std::make_unique<EntryDevice>(place.archive->contents_of(place.name), *entry), request.mode);
        } catch (const Malformed& malformed) {
            return request.fail(malformed.message);
        }
    }

    Ref<files::Stream> open_directory(files::OpenRequest& request) override {
        try {
            const Place place = require_place(request.url);
            const Entry* entry = place.archive->find(place.name);
            if (entry == nullptr || !entry->is_directory) return nullptr;
            return files::make_stream(std::make_unique<ListingDevice>(place), "r");
        } catch (const Malformed& malformed) {
            return request.fail(malformed.message);
        }
    }

    std::optional<FileStatus> status(const char* url, int /*options*/,
                                     files::StreamContext* /*context*/) override {
        const std::optional<Place> place = find_quietly(url);
        if (!place) return std::nullopt;
        return status_of(*place->archive->find(place->name));
    }

    // An include looks beside its script and then in the root, and other paths only in the root.
    std::optional<std::string> find_relative(std::string_view script, std::string_view path,
                                             bool is_include) override {
        if (!is_include && !runtime().state<Interception>().is_on) return std::nullopt;
        const std::optional<Place> home = find_quietly(script);
        if (!home) return std::nullopt;
        std::optional<Place> found =
            is_include ? find_quietly(fmt::format("{}/../{}", script, path)) : std::nullopt;
        if (!found) found = find_quietly(fmt::format("{}{}/{}", kScheme, home->archive->path, path));
        return found && !found->name.empty() ? std::optional(found->url()) : std::nullopt;
    }
};

} // namespace

void intercept_relative_paths() {
    runtime().state<Interception>().is_on = true;
}

Ref<files::Wrapper> make_wrapper() {
    return make_cell<PharWrapper>();
}

} // namespace calf::phar
