#include <algorithm>
#include <cstdio>
#include <utility>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "library/standard/files/wrappers/built_in.h"
#include "runtime/loading/includes.h"
#include "runtime/loading/urls.h"
#include "runtime/model/runtime.h"

// How `include` reads a script through a wrapper.
namespace calf::files {
namespace {

// Warnings name the keyword for as long as no call has started since.
struct ActiveInclude {
    const Frame* frame = nullptr;
    std::string_view keyword;
};

class IncludeScope {
public:
    explicit IncludeScope(std::string_view keyword)
        : outer_(std::exchange(runtime().state<ActiveInclude>(), {core().frame, keyword})) {}
    IncludeScope(const IncludeScope&) = delete;
    ~IncludeScope() { runtime().state<ActiveInclude>() = outer_; }

private:
    ActiveInclude outer_;
};

// It reads no more than the size that the wrapper reports, if it reports one.
StringRef read_script(Stream& stream) {
    const std::optional<FileStatus> status =
        stream.has_read_filters() ? std::nullopt : stream.device().status();
    const size_t size = status && status->st_size > 0 ? status->st_size : Stream::kNoLimit;
    StringRef source = String::empty();
    while (source->size() < size) {
        const StringRef chunk = stream.read(std::min(size - source->size(), Stream::kDefaultChunk));
        if (!chunk) return nullptr;
        if (chunk->is_empty()) break;
        String::join(source, *chunk);
    }
    return source;
}

bool url_exists(const std::string& url) {
    const Location location = locate(url.c_str(), kForInclude);
    return location.wrapper && location.wrapper->status(location.path, kQuietly, nullptr);
}

std::optional<std::string> find_included(std::string_view path) {
    return find_near_script(path, true);
}

std::optional<UrlSource> read_url(const UrlInclusion& inclusion) {
    const IncludeScope scope(inclusion.keyword);
    const int search = inclusion.is_resolved ? kResolvedPath : kUsePath;
    OpenRequest request{std::string(inclusion.url), "rb", kReportErrors | kForInclude | kForEngine | search};
    const Ref<Stream> stream = open_stream(request);
    if (!stream) return std::nullopt;
    if (stream->device().is_scripted()) stream->device().set_option(StreamOption::ReadBuffer, 0, BUFSIZ);

    UrlSource source{.path = request.opened_path.empty() ? request.url : request.opened_path};
    if (inclusion.is_once && was_included(*String::make(source.path))) return source;
    source.text = read_script(*stream);
    if (!source.text) return std::nullopt;
    return source;
}

constexpr UrlReader kUrlReader = {has_plain_files, [] { take_resource_id(); }, url_exists, find_included,
                                  read_url};

} // namespace

std::string caller_name() {
    const ActiveInclude& include = runtime().state<ActiveInclude>();
    const bool is_including = !include.keyword.empty() && include.frame == core().frame;
    return is_including ? std::string(include.keyword) : running_function_name();
}

void serve_includes() {
    set_url_reader(kUrlReader);
}

} // namespace calf::files
