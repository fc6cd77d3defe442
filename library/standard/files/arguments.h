#pragma once

#include <cerrno>
#include <cstring>
#include <string_view>

#include "library/standard/files/stream.h"
#include "runtime/binding/builtin.h"
#include "runtime/operations/conversions.h"

// More parameter types for built-ins: an open `Stream&`, a `Path` and a `Context`.
namespace calf {
namespace files {

// A string with no NUL in it.
class Path {
public:
    explicit Path(const char* text) : text_(text) {}

    // As the script wrote it.
    const char* text() const { return text_; }
    // For the system: without a file:// prefix.
    const char* local() const {
        constexpr std::string_view kPrefix = "file:///";
        return strncasecmp(text_, kPrefix.data(), kPrefix.size()) == 0 ? text_ + kPrefix.size() - 1 : text_;
    }

private:
    const char* text_;
};

// A `$context`. There are no stream contexts, so only null passes.
struct Context {};

// "name(subject): text", for the running built-in.
inline void warn_about(std::string_view subject, std::string_view text) {
    warning("{}({}): {}", running_function_name(), subject, text);
}

// Passes on whether a system call succeeded, with PHP's warning if it did not.
inline bool succeeded(int status, std::string_view subject = "") {
    if (status != 0) warn_about(subject, std::strerror(errno));
    return status == 0;
}

// A few functions have an older message for a closed stream, which names the `kind` of resource.
inline Stream& stream_argument(const Value& value, uint32_t number, std::string_view kind = "") {
    if (!value.is_resource()) {
        throw_argument_type_error(number, "must be of type resource, {} given", value_name(value));
    }
    auto* stream = dynamic_cast<Stream*>(&value.as<Resource>());
    if (!stream || stream->is_closed()) {
        if (kind.empty()) throw_argument_type_error(number, "must be an open stream resource");
        throw_type_error("{}(): supplied resource is not a valid {} resource", running_function_name(), kind);
    }
    return *stream;
}

} // namespace files

template <>
struct binding::Unpack<files::Stream&> : TakesSlot<kAnything> {
    static files::Stream& from(Frame& frame, uint32_t at) {
        return files::stream_argument(frame.slots()[at], at + 1);
    }
};

template <>
struct binding::Unpack<files::Path> : TakesSlot<may_be::kString> {
    static files::Path from(Frame& frame, uint32_t at) {
        const String& text = frame.slots()[at].as_string();
        if (std::strlen(text.c_str()) != text.size()) {
            throw_argument_value_error(at + 1, "must not contain any null bytes");
        }
        return files::Path(text.c_str());
    }
};

template <>
struct binding::Unpack<files::Context> : TakesSlot<kAnything> {
    static files::Context from(Frame& frame, uint32_t at) {
        const Value& value = frame.slots()[at];
        if (!value.is_set()) return {};
        if (!value.is_resource()) {
            throw_argument_type_error(at + 1, "must be of type resource or null, {} given",
                                      value_name(value));
        }
        throw_type_error("{}(): supplied resource is not a valid Stream-Context resource",
                         running_function_name());
    }
};

} // namespace calf
