#pragma once

#include <cerrno>
#include <climits>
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

// Whether PHP could make an absolute path of it. It has its own complaints about the others.
inline bool is_expandable(std::string_view path) {
    return !path.empty() && path.size() < PATH_MAX - 1;
}

// The running built-in, or the kind of `include` that is reading its file.
std::string caller_name();

// "name(subject): text", for the caller.
inline void warn_about(std::string_view subject, std::string_view text) {
    warning("{}({}): {}", caller_name(), subject, text);
}

// As function_warning(), for code that `include` can reach too.
template <typename... Args>
void stream_warning(fmt::format_string<Args...> text, Args&&... args) {
    warn_about("", fmt::vformat(text, fmt::make_format_args(args...)));
}

// Passes on whether a system call succeeded, with PHP's warning if it did not.
inline bool succeeded(int status, std::string_view subject = "") {
    if (status != 0) warn_about(subject, std::strerror(errno));
    return status == 0;
}

// A few functions have an older message for a closed stream, which names the `kind` of resource.
Stream& stream_argument(const Value& value, uint32_t number, std::string_view kind = "");
Context context_argument(const Value& value, uint32_t number);
Resource& any_resource_argument(const Value& value, uint32_t number);
[[noreturn]] void refuse_resource(std::string_view expected_kind);

// A resource of the class `Kind`, which names itself in `kKind`.
template <typename Kind>
Kind& resource_argument(const Value& value, uint32_t number) {
    auto* resource = dynamic_cast<Kind*>(&any_resource_argument(value, number));
    if (!resource || resource->is_closed()) refuse_resource(Kind::kKind);
    return *resource;
}

template <typename Cell>
Value or_false(Ref<Cell> cell) {
    return cell ? Value(std::move(cell)) : Value(false);
}

template <typename Number>
Value or_false(std::optional<Number> number) {
    return number ? Value(*number) : Value(false);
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
        return files::context_argument(frame.slots()[at], at + 1);
    }
};

} // namespace calf
