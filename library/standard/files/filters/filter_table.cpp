#include <algorithm>
#include <vector>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "library/standard/files/filters/built_in.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"

// The filters by name, and the functions that put them on streams.
namespace calf::files {
namespace {

enum FilterMode : int { kOnRead = 1, kOnWrite = 2 };

struct FilterKind {
    std::string pattern;
    FilterFactory factory = nullptr; // Null for a user's.
    StringRef class_name;
};

struct RegisteredFilters {
    std::vector<FilterKind> kinds;
};

// In the order of stream_get_filters(). This folder's own come after those of the others.
struct FilterKinds {
    FilterKinds() {
        for (const std::string_view name : {"string.rot13", "string.toupper", "string.tolower"}) {
            register_filter(name, make_string_filter);
        }
        register_filter("convert.*", make_converting_filter);
        register_filter("consumed", make_consumed_filter);
        register_filter("dechunk", make_dechunking_filter);
    }

    std::vector<FilterKind>& all = runtime().state<RegisteredFilters>().kinds;
};

std::optional<FilterKind> find_kind(std::string_view pattern) {
    for (const FilterKind& kind : runtime().state<FilterKinds>().all) {
        if (kind.pattern == pattern) return kind;
    }
    return std::nullopt;
}

Ref<Filter> make_of_kind(const FilterKind& kind, std::string_view name, const Value& parameters) {
    return kind.factory ? kind.factory(name, parameters)
                        : make_user_filter(name, *kind.class_name, parameters);
}

// What stream_filter_append() gives. It does not keep its stream alive.
class FilterHandle final : public ListedResource {
public:
    static constexpr std::string_view kKind = "stream filter";

    FilterHandle(Direction direction, Ref<Filter> filter)
        : direction_(direction), filter_(std::move(filter)) {}

    bool is_closed() const override { return filter_->stream == nullptr; }
    std::string_view kind() const override { return is_closed() ? "Unknown" : kKind; }

    bool remove() {
        const Ref<Stream> stream = filter_->stream->is_closing() ? nullptr : Ref<Stream>(*filter_->stream);
        return stream && stream->remove_filter(direction_, *filter_);
    }

private:
    Direction direction_;
    Ref<Filter> filter_;
};

template <bool kIsLast>
Value add_filter(Stream& stream, std::string_view name, int64_t mode, const Value& parameters) {
    if ((mode & (kOnRead | kOnWrite)) == 0) {
        mode = (mode_has(stream.origin().mode, "r+") ? kOnRead : 0) |
               (mode_has(stream.origin().mode, "wa+") ? kOnWrite : 0);
    }
    const Stream::Pin pin(stream);
    Ref<Filter> filter;
    for (const Direction direction : {Direction::Read, Direction::Write}) {
        if ((mode & (direction == Direction::Read ? kOnRead : kOnWrite)) == 0) continue;
        filter = make_filter(name, parameters);
        if (!filter) return false;
        if (!kIsLast) {
            stream.prepend_filter(direction, filter);
        } else if (!stream.append_filter(direction, filter)) {
            return false;
        }
    }
    if (!filter) return false;
    return make_cell<FilterHandle>(mode & kOnWrite ? Direction::Write : Direction::Read, std::move(filter));
}

bool remove_filter(const Value& handle) {
    auto& filter = resource_argument<FilterHandle>(handle, 1);
    bool is_removed = false;
    run_despite_failure([&] { is_removed = filter.remove(); });
    if (is_removed) return true;
    function_warning("Unable to flush filter, not removing");
    return false;
}

bool register_filter_class(std::string_view pattern, const String& class_name) {
    if (pattern.empty()) throw_argument_value_error(1, "must be a non-empty string");
    if (class_name.is_empty()) throw_argument_value_error(2, "must be a non-empty string");
    if (find_kind(pattern)) return false;
    runtime().state<FilterKinds>().all.push_back({std::string(pattern), nullptr, class_name});
    return true;
}

ArrayRef list_filters() {
    ArrayRef patterns = Array::make();
    for (const FilterKind& kind : runtime().state<FilterKinds>().all) {
        patterns->append(kind.pattern);
    }
    return patterns;
}

constexpr Builtin kFilterFunctions[] = {
    builtin<add_filter<true>>(
        "stream_filter_append($stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN)"),
    builtin<add_filter<false>>(
        "stream_filter_prepend($stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN)"),
    builtin<remove_filter>("stream_filter_remove($stream_filter): bool"),
    builtin<register_filter_class>("stream_filter_register(string $filter_name, string $class): bool"),
    builtin<list_filters>("stream_get_filters(): array"),
};

constexpr BuiltinConstant kFilterConstants[] = {
    {"STREAM_FILTER_READ", int64_t{kOnRead}},
    {"STREAM_FILTER_WRITE", int64_t{kOnWrite}},
    {"STREAM_FILTER_ALL", int64_t{kOnRead | kOnWrite}},
    {"PSFS_ERR_FATAL", static_cast<int64_t>(FilterStatus::Failed)},
    {"PSFS_FEED_ME", static_cast<int64_t>(FilterStatus::FeedMe)},
    {"PSFS_PASS_ON", static_cast<int64_t>(FilterStatus::PassOn)},
    {"PSFS_FLAG_NORMAL", static_cast<int64_t>(FilterFlush::None)},
    {"PSFS_FLAG_FLUSH_INC", static_cast<int64_t>(FilterFlush::Incremental)},
    {"PSFS_FLAG_FLUSH_CLOSE", static_cast<int64_t>(FilterFlush::Closing)},
};

} // namespace

void register_filter(std::string_view pattern, FilterFactory factory) {
    runtime().state<RegisteredFilters>().kinds.push_back({std::string(pattern), factory});
}

// "a.b.c" is tried as itself, and then as "a.b.*" and "a.*".
Ref<Filter> make_filter(std::string_view name, const Value& parameters) {
    std::optional<FilterKind> kind = find_kind(name);
    Ref<Filter> filter = kind ? make_of_kind(*kind, name, parameters) : nullptr;
    std::string_view stem = kind ? "" : name;
    while (!filter && stem.find('.') != std::string_view::npos) {
        stem = stem.substr(0, stem.rfind('.'));
        kind = find_kind(fmt::format("{}.*", stem));
        if (kind) filter = make_of_kind(*kind, name, parameters);
    }
    if (!filter) stream_warning("Unable to {}locate filter \"{}\"", kind ? "create or " : "", name);
    return filter;
}

void add_filter_builtins(Library& library) {
    library.add(kArea, kFilterFunctions);
    library.add(kFilterConstants);
}

} // namespace calf::files
