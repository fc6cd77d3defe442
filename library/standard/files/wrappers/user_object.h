#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "library/standard/files/arguments.h"
#include "library/standard/files/scripted.h"
#include "runtime/model/class.h"

namespace calf::files {

// An instance of a class that stream_wrapper_register() named.
class UserObject {
public:
    explicit UserObject(ObjectRef object) : object_(std::move(object)), class_(object_->cls()) {}

    std::string_view class_name() const { return class_.display_name(); }
    Value value() const { return object_ ? Value(*object_) : Value(); }
    bool has(std::string_view method) const { return object_ && responds_to(*object_, method); }
    void release() { object_ = nullptr; }

    // Nothing if there is no such method.
    template <typename... Arguments>
    std::optional<Value> call(std::string_view method, Arguments&&... arguments) const {
        std::array<Value, sizeof...(Arguments)> values{Value(std::forward<Arguments>(arguments))...};
        const ObjectRef held = object_;
        return held ? call_if_present(*held, method, values) : Value(false);
    }

    // The same, with PHP's warning for a missing method.
    template <typename... Arguments>
    std::optional<Value> demand(std::string_view method, Arguments&&... arguments) const {
        std::optional<Value> result = call(method, std::forward<Arguments>(arguments)...);
        if (!result) stream_warning("{}::{} is not implemented!", class_name(), method);
        return result;
    }

private:
    ObjectRef object_;
    const Class& class_;
};

inline bool is_truthy(const std::optional<Value>& result) {
    return result && to_bool(*result);
}

inline bool is_exactly_true(const std::optional<Value>& result) {
    return result && result->is_true();
}

// What stream_stat() or url_stat() gave.
std::optional<FileStatus> reported_status(const std::optional<Value>& result);

// For an object whose stream_open() or dir_opendir() has succeeded.
Ref<Stream> make_user_stream(UserObject object, std::string_view mode);
Ref<Stream> make_user_directory(UserObject object);

} // namespace calf::files
