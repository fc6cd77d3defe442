#include <string>
#include <utility>

#include "library/standard/files/wrappers/built_in.h"
#include "library/standard/files/wrappers/user_object.h"
#include "runtime/classes/instances.h"
#include "runtime/model/runtime.h"

// Each operation of a user's wrapper is a call on a new instance of its class.
namespace calf::files {
namespace {

// While this lives, a wrapper that opens the same URL again is refused.
class OpeningUrl {
public:
    explicit OpeningUrl(const std::string& url) : outer_(std::exchange(current(), url)) {}
    OpeningUrl(const OpeningUrl&) = delete;
    ~OpeningUrl() { current() = std::move(outer_); }

    bool is_recursive() const { return outer_ == current(); }

private:
    struct State {
        std::string url;
    };
    static std::string& current() { return runtime().state<State>().url; }

    std::string outer_;
};

class UserWrapper final : public Wrapper {
public:
    UserWrapper(const Class& cls, bool is_remote) : class_(cls), is_remote_(is_remote) {}

    std::string_view label() const override { return "user-space"; }
    bool is_remote() const override { return is_remote_; }

    Ref<Stream> open(OpenRequest& request) override {
        const Ref<Reference> opened_path = Reference::make({});
        std::optional<UserObject> object =
            open_object(request, "stream_open", request.mode, request.options, *opened_path);
        if (!object) return nullptr;
        if (opened_path->value.is_string()) request.opened_path = opened_path->value.as_string().view();
        return make_user_stream(std::move(*object), request.mode);
    }

    Ref<Stream> open_directory(OpenRequest& request) override {
        std::optional<UserObject> object = open_object(request, "dir_opendir", request.options);
        return object ? make_user_directory(std::move(*object)) : nullptr;
    }

    std::optional<FileStatus> status(const char* url, int options, StreamContext* context) override {
        return reported_status(ask(context, "url_stat", url, options));
    }

    bool unlink(const char* url, StreamContext* context) override {
        return is_exactly_true(ask(context, "unlink", url));
    }

    bool can_rename() const override { return true; }
    bool rename(const char* from, const char* to, StreamContext* context) override {
        return is_exactly_true(ask(context, "rename", from, to));
    }

    bool make_directory(const char* url, int64_t mode, bool is_recursive, StreamContext* context) override {
        const int options = kReportErrors | (is_recursive ? kRecursively : 0);
        return is_exactly_true(ask(context, "mkdir", url, mode, options));
    }

    bool remove_directory(const char* url, StreamContext* context) override {
        return is_exactly_true(ask(context, "rmdir", url, int{kReportErrors}));
    }

    std::optional<bool> change_metadata(const char* url, Metadata what, const Value& value) override {
        return is_exactly_true(ask(nullptr, "stream_metadata", url, static_cast<int>(what), value));
    }

private:
    // Nothing for a class that has no instances, such as an interface.
    std::optional<UserObject> make_object(StreamContext* context) const {
        if (class_.declaration->kind != ClassKind::Class || class_.declaration->modifiers.is_abstract)
            return std::nullopt;
        ObjectRef object = instantiate(class_);
        initialize_property(*object, "context", context ? Value(*context) : Value());
        check_pending();
        if (class_.magic.construct) bound_method(*object, *class_.magic.construct)();
        return UserObject(std::move(object));
    }

    template <typename... Arguments>
    std::optional<Value> ask(StreamContext* context, std::string_view method,
                             const Arguments&... arguments) const {
        const std::optional<UserObject> object = make_object(context);
        return object ? object->demand(method, arguments...) : std::nullopt;
    }

    template <typename... Arguments>
    std::optional<UserObject> open_object(OpenRequest& request, std::string_view method,
                                          const Arguments&... arguments) const {
        const OpeningUrl opening(request.url);
        if (opening.is_recursive()) {
            request.fail("infinite recursion prevented");
            return std::nullopt;
        }
        std::optional<UserObject> object = make_object(request.context);
        if (!object) return std::nullopt;
        const std::optional<Value> result = object->call(method, request.url, arguments...);
        if (is_truthy(result)) return object;
        request.fail(fmt::format("\"{}::{}\" {}", class_.display_name(), method,
                                 result ? "call failed" : "is not implemented"));
        return std::nullopt;
    }

    const Class& class_;
    bool is_remote_;
};

} // namespace

Ref<Wrapper> make_user_wrapper(const Class& cls, bool is_remote) {
    return make_cell<UserWrapper>(cls, is_remote);
}

} // namespace calf::files
