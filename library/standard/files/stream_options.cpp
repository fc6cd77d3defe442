#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/library.h"

// The functions that ask how a stream works, or change that.
namespace calf::files {
namespace {

enum Buffering : int64_t { kUnbuffered, kByLine, kFull };

bool is_blocking(const Device& device) {
    return device.descriptor() < 0 || (fcntl(device.descriptor(), F_GETFL) & O_NONBLOCK) == 0;
}

ArrayRef get_meta_data(Stream& stream) {
    const StreamOrigin& origin = stream.origin();
    Device& device = stream.device();
    constexpr size_t kMostFacts = 10;
    ArrayRef facts = Array::make_hash(kMostFacts);
    if (!device.describe(*facts)) {
        if (facts->is_empty()) facts->set("timed_out", false);
        facts->set("blocked", is_blocking(device));
        facts->set("eof", device.descriptor() >= 0 ? stream.has_met_end() : stream.at_end());
    }
    if (Value data = device.wrapper_data(); data.is_set()) facts->set("wrapper_data", std::move(data));
    if (origin.wrapper) facts->set("wrapper_type", origin.wrapper->label());
    facts->set("stream_type", device.type_name());
    facts->set("mode", origin.mode);
    facts->set("unread_bytes", stream.buffered_size());
    facts->set("seekable", device.is_seekable());
    if (!origin.uri.empty()) facts->set("uri", origin.uri);
    return facts;
}

bool set_blocking(Stream& stream, bool is_enabled) {
    return stream.device().set_option(StreamOption::Blocking, is_enabled ? 1 : 0, 0).value_or(true);
}

bool set_timeout(Stream& stream, int64_t seconds, int64_t microseconds) {
    constexpr int64_t kPerSecond = 1'000'000;
    if (__builtin_add_overflow(seconds, microseconds / kPerSecond, &seconds)) return false;
    return stream.device()
        .set_option(StreamOption::ReadTimeout, seconds, microseconds % kPerSecond)
        .value_or(false);
}

std::optional<bool> set_buffer(Stream& stream, StreamOption buffer, int64_t size) {
    return stream.device().set_option(buffer, size == 0 ? kUnbuffered : kFull, size == 0 ? BUFSIZ : size);
}

int64_t set_write_buffer(Stream& stream, int64_t size) {
    return set_buffer(stream, StreamOption::WriteBuffer, size).value_or(false) ? 0 : EOF;
}

int64_t set_read_buffer(Stream& stream, int64_t size) {
    const std::optional<bool> outcome = set_buffer(stream, StreamOption::ReadBuffer, size);
    if (!outcome) stream.set_buffered(size != 0);
    return outcome.value_or(true) ? 0 : EOF;
}

size_t set_chunk_size(const Value& stream, int64_t size) {
    if (size <= 0) throw_argument_value_error(2, "must be greater than 0");
    if (size > INT_MAX) throw_argument_value_error(2, "is too large");
    return stream_argument(stream, 1).set_chunk_size(size);
}

bool supports_lock(Stream& stream) {
    return stream.device().can_lock();
}

bool is_local(const Value& subject) {
    const Ref<Wrapper> wrapper = subject.is_resource() ? stream_argument(subject, 1).origin().wrapper
                                                       : locate(to_string(subject)->c_str()).wrapper;
    return wrapper && !wrapper->is_remote();
}

bool is_terminal(Stream& stream) {
    return isatty(stream.device().borrowed_descriptor()) != 0;
}

ArrayRef get_resources(std::optional<std::string_view> kind) {
    constexpr std::string_view kKinds[] = {"Unknown",
                                           "stream",
                                           "persistent stream",
                                           "stream-context",
                                           "stream filter",
                                           "stream-factory",
                                           "process",
                                           "userfilter.filter",
                                           "userfilter.bucket brigade",
                                           "userfilter.bucket"};
    if (kind && std::find(std::begin(kKinds), std::end(kKinds), *kind) == std::end(kKinds)) {
        throw_argument_value_error(1, "must be a valid resource type");
    }
    for (const char* name : {"STDIN", "STDOUT", "STDERR"}) {
        find_constant(name); // They are made on first use.
    }
    ArrayRef all = live_resources();
    if (!kind) return all;
    ArrayRef chosen = Array::make_hash();
    for (const auto& [id, resource] : *all) {
        if (resource.as<Resource>().kind() == *kind) chosen->set(id, resource);
    }
    return chosen;
}

constexpr Builtin kStreamOptionFunctions[] = {
    builtin<get_meta_data>("stream_get_meta_data($stream): array"),
    builtin<get_meta_data>("socket_get_status($stream): array"),
    builtin<set_blocking>("stream_set_blocking($stream, bool $enable): bool"),
    builtin<set_blocking>("socket_set_blocking($stream, bool $enable): bool"),
    builtin<set_timeout>("stream_set_timeout($stream, int $seconds, int $microseconds = 0): bool"),
    builtin<set_timeout>("socket_set_timeout($stream, int $seconds, int $microseconds = 0): bool "
                         "#[Deprecated(since: '8.5', message: 'use stream_set_timeout() instead')]"),
    builtin<set_write_buffer>("stream_set_write_buffer($stream, int $size): int"),
    builtin<set_write_buffer>("set_file_buffer($stream, int $size): int"),
    builtin<set_read_buffer>("stream_set_read_buffer($stream, int $size): int"),
    builtin<set_chunk_size>("stream_set_chunk_size($stream, int $size): int"),
    builtin<supports_lock>("stream_supports_lock($stream): bool"),
    builtin<is_local>("stream_is_local($stream): bool"),
    builtin<is_terminal>("stream_isatty($stream): bool"),
    builtin<get_resources>("get_resources(?string $type = null): array"),
};

constexpr BuiltinConstant kStreamOptionConstants[] = {
    {"STREAM_OPTION_BLOCKING", static_cast<int64_t>(StreamOption::Blocking)},
    {"STREAM_OPTION_READ_BUFFER", static_cast<int64_t>(StreamOption::ReadBuffer)},
    {"STREAM_OPTION_WRITE_BUFFER", static_cast<int64_t>(StreamOption::WriteBuffer)},
    {"STREAM_OPTION_READ_TIMEOUT", static_cast<int64_t>(StreamOption::ReadTimeout)},
    {"STREAM_BUFFER_NONE", int64_t{kUnbuffered}},
    {"STREAM_BUFFER_LINE", int64_t{kByLine}},
    {"STREAM_BUFFER_FULL", int64_t{kFull}},
    {"STREAM_CAST_AS_STREAM", static_cast<int64_t>(DescriptorUse::Any)},
    {"STREAM_CAST_FOR_SELECT", static_cast<int64_t>(DescriptorUse::Select)},
};

} // namespace

void add_stream_option_builtins(Library& library) {
    library.add(kArea, kStreamOptionFunctions);
    library.add(kStreamOptionConstants);
}

} // namespace calf::files
