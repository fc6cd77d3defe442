#include "runtime/output/output.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "library/library.h"
#include "runtime/binding/library.h"
#include "runtime/calls/callbacks.h"
#include "runtime/calls/resolution.h"
#include "runtime/output/output_buffers.h"

namespace calf {
namespace {

using namespace output_flag;

constexpr int64_t kTypeAndStatusBits = 0xF00F; // Of a buffer's flags. A script cannot set them.
constexpr size_t kDefaultBufferSize = 0x4000;
constexpr size_t kBufferAlignment = 0x1000;

OutputBuffers& buffers() {
    return OutputBuffers::current();
}

bool complain(std::string_view text) {
    notice("{}(): {}", running_function_name(), text);
    return false;
}

bool complain_of_top_buffer(std::string_view verb) {
    const std::vector<OutputBuffer>& all = buffers().all();
    if (all.empty()) return false; // An error handler ended it.
    return complain(fmt::format("Failed to {} buffer of {} ({})", verb, all.back().name, all.size() - 1));
}

bool top_buffer_allows(int ability, std::string_view verb) {
    return (buffers().all().back().flags & ability) != 0 || complain_of_top_buffer(verb);
}

bool ob_start(const Value& callback, int64_t chunk_size, int64_t flags) {
    OutputBuffer buffer{.name = "default output handler",
                        .chunk_size = static_cast<size_t>(std::max<int64_t>(chunk_size, 0)),
                        .flags = static_cast<int>(flags & ~kTypeAndStatusBits)};
    if (callback.is_set()) {
        std::string why;
        buffer.handler = resolve_callable(callback, &why);
        if (!buffer.handler) {
            function_warning("{}", why);
            return complain("Failed to create buffer");
        }
        buffer.name = callback_name(callback);
    }
    buffers().push(std::move(buffer));
    return true;
}

bool ob_flush() {
    if (buffers().is_empty()) return complain("Failed to flush buffer. No buffer to flush");
    if (!top_buffer_allows(kFlushable, "flush")) return false;
    buffers().flush();
    return true;
}

bool ob_clean() {
    if (buffers().is_empty()) return complain("Failed to delete buffer. No buffer to delete");
    if (!top_buffer_allows(kCleanable, "delete")) return false;
    buffers().clean();
    return true;
}

bool ob_end_flush() {
    if (buffers().is_empty())
        return complain("Failed to delete and flush buffer. No buffer to delete or flush");
    if (!top_buffer_allows(kRemovable, "send")) return false;
    buffers().pop(OutputBuffers::Contents::Send);
    return true;
}

bool ob_end_clean() {
    if (buffers().is_empty()) return complain("Failed to delete buffer. No buffer to delete");
    if (!top_buffer_allows(kRemovable, "discard")) return false;
    buffers().pop(OutputBuffers::Contents::Discard);
    return true;
}

OrFalse<StringRef> ob_get_contents() {
    if (buffers().is_empty()) return std::nullopt;
    return buffers().all().back().contents;
}

OrFalse<StringRef> ob_get_flush() {
    OrFalse<StringRef> contents = ob_get_contents();
    if (!ob_end_flush() && contents) complain_of_top_buffer("delete");
    return contents;
}

OrFalse<StringRef> ob_get_clean() {
    OrFalse<StringRef> contents = ob_get_contents();
    if (contents && !ob_end_clean()) complain_of_top_buffer("delete");
    return contents;
}

OrFalse<size_t> ob_get_length() {
    if (buffers().is_empty()) return std::nullopt;
    return buffers().all().back().contents->size();
}

size_t ob_get_level() {
    return buffers().all().size();
}

ArrayRef ob_list_handlers() {
    ArrayRef names = Array::make();
    for (const OutputBuffer& buffer : buffers().all()) {
        names->append(buffer.name);
    }
    return names;
}

ArrayRef status_of(size_t level) {
    const OutputBuffer& buffer = buffers().all()[level];
    const int type = buffer.handler ? 1 : 0;
    // PHP's buffers grow in these steps.
    const size_t step = buffer.chunk_size > 0
                            ? ((buffer.chunk_size - 1) / kBufferAlignment + 1) * kBufferAlignment
                            : kDefaultBufferSize;
    ArrayRef status = Array::make_hash();
    status->set("name", buffer.name);
    status->set("type", type);
    status->set("flags", buffer.flags | type);
    status->set("level", level);
    status->set("chunk_size", buffer.chunk_size);
    status->set("buffer_size", (buffer.contents->size() / step + 1) * step);
    status->set("buffer_used", buffer.contents->size());
    return status;
}

ArrayRef ob_get_status(bool full_status) {
    if (!full_status && !buffers().is_empty()) return status_of(ob_get_level() - 1);
    ArrayRef statuses = Array::make();
    for (size_t level = 0; level < ob_get_level(); ++level) {
        statuses->append(status_of(level));
    }
    return statuses;
}

constexpr Builtin kOutputFunctions[] = {
    builtin<ob_start>(
        "ob_start($callback = null, int $chunk_size = 0, int $flags = PHP_OUTPUT_HANDLER_STDFLAGS): bool"),
    builtin<ob_flush>("ob_flush(): bool"),
    builtin<ob_clean>("ob_clean(): bool"),
    builtin<ob_end_flush>("ob_end_flush(): bool"),
    builtin<ob_end_clean>("ob_end_clean(): bool"),
    builtin<ob_get_flush>("ob_get_flush(): string|false"),
    builtin<ob_get_clean>("ob_get_clean(): string|false"),
    builtin<ob_get_contents>("ob_get_contents(): string|false"),
    builtin<ob_get_length>("ob_get_length(): int|false"),
    builtin<ob_get_level>("ob_get_level(): int"),
    builtin<ob_list_handlers>("ob_list_handlers(): array"),
    builtin<ob_get_status>("ob_get_status(bool $full_status = false): array"),
    builtin<set_prompt_output>("ob_implicit_flush(bool $enable = true): void"),
    builtin<flush_output>("flush(): void"),
};

constexpr BuiltinConstant kOutputConstants[] = {
    {"PHP_OUTPUT_HANDLER_START", int64_t{kStart}},
    {"PHP_OUTPUT_HANDLER_WRITE", int64_t{kWrite}},
    {"PHP_OUTPUT_HANDLER_CONT", int64_t{kWrite}},
    {"PHP_OUTPUT_HANDLER_FLUSH", int64_t{kFlush}},
    {"PHP_OUTPUT_HANDLER_CLEAN", int64_t{kClean}},
    {"PHP_OUTPUT_HANDLER_FINAL", int64_t{kFinal}},
    {"PHP_OUTPUT_HANDLER_END", int64_t{kFinal}},
    {"PHP_OUTPUT_HANDLER_CLEANABLE", int64_t{kCleanable}},
    {"PHP_OUTPUT_HANDLER_FLUSHABLE", int64_t{kFlushable}},
    {"PHP_OUTPUT_HANDLER_REMOVABLE", int64_t{kRemovable}},
    {"PHP_OUTPUT_HANDLER_STDFLAGS", int64_t{kStandard}},
    {"PHP_OUTPUT_HANDLER_STARTED", int64_t{kStarted}},
    {"PHP_OUTPUT_HANDLER_DISABLED", int64_t{kDisabled}},
    {"PHP_OUTPUT_HANDLER_PROCESSED", int64_t{kProcessed}},
};

} // namespace

void add_output_builtins(Library& library) {
    library.add("output", kOutputFunctions);
    library.add(kOutputConstants);
}

} // namespace calf
