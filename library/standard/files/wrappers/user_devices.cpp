#include <sys/file.h>

#include <climits>
#include <cstdio>
#include <utility>

#include "library/standard/files/files.h"
#include "library/standard/files/status.h"
#include "library/standard/files/wrappers/user_object.h"

// The streams and directories whose every operation is a method of a user's object.
namespace calf::files {
namespace {

class UserDevice final : public Device {
public:
    explicit UserDevice(UserObject object) : object_(std::move(object)) {}

    void serve(Stream& stream) { stream_ = &stream; }

    std::string_view type_name() const override { return "user-space"; }
    bool is_scripted() const override { return true; }
    Value wrapper_data() const override { return object_.value(); }

    Reading read(std::span<char> buffer) override {
        const Stream::Pin pin(*stream_);
        const std::optional<Value> result = object_.call("stream_read", buffer.size());
        if (!result || result->is_false()) return {.has_failed = true};
        const StringRef bytes = to_string(*result);
        if (bytes->size() > buffer.size()) {
            stream_warning(
                "{}::stream_read - read {} bytes more data than requested ({} read, {} max) - excess "
                "data will be lost",
                object_.class_name(), bytes->size() - buffer.size(), bytes->size(), buffer.size());
        }
        const size_t count = bytes->view().copy(buffer.data(), buffer.size());
        const std::optional<Value> is_at_end = ask_for_end();
        if (!is_at_end) return {.reached_end = true, .has_failed = true};
        return {.count = count, .reached_end = to_bool(*is_at_end)};
    }

    Writing write(std::string_view bytes) override {
        const Stream::Pin pin(*stream_);
        const std::optional<Value> result = object_.demand("stream_write", bytes);
        const int64_t count = result && !result->is_false() ? to_int(*result) : -1;
        if (count < 0) return {.has_failed = true};
        if (static_cast<size_t>(count) <= bytes.size()) return {.count = static_cast<size_t>(count)};
        stream_warning("{}::stream_write wrote {} bytes more data than requested ({} written, {} max)",
                       object_.class_name(), count - bytes.size(), count, bytes.size());
        return {.count = bytes.size()};
    }

    bool flush() override {
        const Stream::Pin pin(*stream_);
        return is_truthy(object_.call("stream_flush"));
    }

    void finish() override {
        run_despite_failure([&] { object_.call("stream_close"); });
        object_.release();
    }

    bool is_seekable() const override { return is_seekable_; }

    std::optional<int64_t> seek(int64_t offset, int whence) override {
        const Stream::Pin pin(*stream_);
        const std::optional<Value> result = object_.call("stream_seek", offset, whence);
        is_seekable_ = result.has_value();
        if (!is_truthy(result)) return std::nullopt;
        const std::optional<Value> position = object_.demand("stream_tell");
        if (!position || !position->is_int()) return std::nullopt;
        return position->as_int();
    }

    bool has_ended() override {
        const Stream::Pin pin(*stream_);
        const std::optional<Value> result = ask_for_end();
        return !result || !is_bool_result("stream_eof", *result) || result->is_true();
    }

    std::optional<FileStatus> status() override {
        const Stream::Pin pin(*stream_);
        return reported_status(object_.demand("stream_stat"));
    }

    bool can_truncate() override { return object_.has("stream_truncate"); }

    bool truncate(size_t size) override {
        const Stream::Pin pin(*stream_);
        const std::optional<Value> result = object_.demand("stream_truncate", size);
        return result && is_bool_result("stream_truncate", *result) && result->is_true();
    }

    bool can_lock() override { return !object_.has("stream_lock") || lock(0); }

    bool lock(int operation) override {
        const Stream::Pin pin(*stream_);
        const int kind = operation & ~LOCK_NB;
        const int64_t code =
            (kind == LOCK_UN ? kUnlock : kind) | (operation & LOCK_NB ? kLockWithoutBlocking : 0);
        const bool is_done = is_exactly_true(object_.demand("stream_lock", code));
        errno = 0;
        return is_done;
    }

    std::optional<bool> set_option(StreamOption option, int64_t value, int64_t detail) override {
        const Stream::Pin pin(*stream_);
        const Value last = option == StreamOption::Blocking ? Value() : Value(detail);
        return is_truthy(object_.demand("stream_set_option", static_cast<int>(option), value, last));
    }

    int borrowed_descriptor() override {
        const int descriptor = cast(DescriptorUse::Select, false);
        return descriptor >= 0 ? descriptor : cast(DescriptorUse::Any, false);
    }
    int descriptor_for(DescriptorUse use) override { return cast(use, true); }

private:
    std::optional<Value> ask_for_end() const {
        std::optional<Value> result = object_.call("stream_eof");
        if (!result) stream_warning("{}::stream_eof is not implemented! Assuming EOF", object_.class_name());
        return result;
    }

    bool is_bool_result(std::string_view method, const Value& result) const {
        if (result.is_bool()) return true;
        stream_warning("{}::{} value must be of type bool, {} given", object_.class_name(), method,
                       value_name(result));
        return false;
    }

    int cast(DescriptorUse use, bool is_needed) {
        check_native_stack(); // Two streams may name each other.
        const Stream::Pin pin(*stream_);
        const int code = static_cast<int>(use);
        const std::optional<Value> result =
            is_needed ? object_.demand("stream_cast", code) : object_.call("stream_cast", code);
        if (!is_truthy(result)) return -1;
        Stream* inner = result->is_resource() ? as_open_stream(result->as<Resource>()) : nullptr;
        if (inner && inner != stream_) {
            return is_needed ? inner->expose_descriptor(use) : inner->device().borrowed_descriptor();
        }
        if (is_needed) {
            stream_warning("{}::stream_cast must {}", object_.class_name(),
                           inner ? "not return itself" : "return a stream resource");
        }
        return -1;
    }

    UserObject object_;
    Stream* stream_ = nullptr;
    bool is_seekable_ = true; // Until stream_seek() turns out to be missing.
};

class UserDirectoryDevice final : public DirectoryDevice {
public:
    explicit UserDirectoryDevice(UserObject object) : object_(std::move(object)) {}

    std::string_view type_name() const override { return "user-space-dir"; }
    Value wrapper_data() const override { return object_.value(); }

    StringRef read_entry() override {
        const std::optional<Value> name = object_.demand("dir_readdir");
        if (!name || name->is_bool()) return nullptr;
        return String::make(std::string_view(to_string(*name)->c_str()).substr(0, PATH_MAX - 1));
    }

    std::optional<int64_t> seek(int64_t /*offset*/, int /*whence*/) override {
        object_.call("dir_rewinddir");
        return 0;
    }

    void finish() override {
        run_despite_failure([&] { object_.call("dir_closedir"); });
        object_.release();
    }

private:
    UserObject object_;
};

} // namespace

std::optional<FileStatus> reported_status(const std::optional<Value>& result) {
    if (!result || !result->is_array()) return std::nullopt;
    return status_from_array(result->as_array());
}

Ref<Stream> make_user_stream(UserObject object, std::string_view mode) {
    Ref<Stream> stream = make_stream(std::make_unique<UserDevice>(std::move(object)), mode);
    static_cast<UserDevice&>(stream->device()).serve(*stream);
    return stream;
}

Ref<Stream> make_user_directory(UserObject object) {
    return make_stream(std::make_unique<UserDirectoryDevice>(std::move(object)), "r");
}

} // namespace calf::files
