#include <algorithm>
#include <utility>

#include "library/standard/files/stream.h"
#include "library/standard/files/wildcards.h"
#include "library/standard/files/wrappers/built_in.h"

namespace calf::files {
namespace {

class MatchesDevice final : public GlobDevice {
public:
    explicit MatchesDevice(ArrayRef paths) : paths_(std::move(paths)) {
        if (!paths_->is_empty()) enter_folder_of(0);
    }

    std::string_view type_name() const override { return "glob"; }
    size_t match_count() const override { return paths_->size(); }
    std::string_view folder() const override { return folder_; }

    std::optional<int64_t> seek(int64_t /*offset*/, int /*whence*/) override {
        next_ = 0;
        folder_ = {};
        return 0;
    }

    StringRef read_entry() override {
        if (next_ < paths_->size()) return String::make(enter_folder_of(next_++));
        folder_ = {};
        return nullptr;
    }

private:
    // Gives the rest of the path.
    std::string_view enter_folder_of(uint32_t match) {
        const std::string_view path = paths_->value_at(match).as_string();
        const size_t name_start = path.rfind('/') + 1;
        folder_ = path.substr(0, name_start > 1 ? name_start - 1 : name_start);
        return path.substr(name_start);
    }

    ArrayRef paths_;
    std::string_view folder_;
    uint32_t next_ = 0;
};

class GlobWrapper final : public Wrapper {
public:
    std::string_view label() const override { return "glob"; }

    Ref<Stream> open_directory(OpenRequest& request) override {
        ArrayRef paths = matching_paths(request.url.c_str() + std::size("glob://") - 1, 0);
        return paths ? make_stream(std::make_unique<MatchesDevice>(std::move(paths)), "r") : nullptr;
    }
};

} // namespace

Ref<Wrapper> make_glob_wrapper() {
    return make_cell<GlobWrapper>();
}

} // namespace calf::files
