#include "runtime/output/output.h"

#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/output/output_buffers.h"
#include "runtime/output/output_start.h"
#include "runtime/output/standard_output.h"

namespace calf {
namespace {

struct Output {
    void write_to_sink(std::string_view text) {
        if (!start) note_start();
        if (sink) {
            sink(text);
            return;
        }
        standard.write(text);
        if (standard.take_failure()) raise_stop(StandardOutput::kFailureStatus);
    }

    void note_start() {
        const SourceLocation location = current_location();
        start = OutputStart{std::string(location.file), location.line};
    }

    std::optional<OutputStart> start;
    OutputBuffers buffers;
    OutputSink sink;
    StandardOutput standard;
};

Output& output() {
    return runtime().state<Output>();
}

} // namespace

OutputBuffers& OutputBuffers::current() {
    return output().buffers;
}

StandardOutput& StandardOutput::current() {
    return output().standard;
}

void write_to_sink(std::string_view text) {
    if (!text.empty()) output().write_to_sink(text);
}

const std::optional<OutputStart>& output_start() {
    return output().start;
}

void echo(std::string_view text) {
    if (text.empty()) return;
    Output& state = output();
    if (state.buffers.is_empty()) {
        state.write_to_sink(text);
    } else {
        state.buffers.write(text);
    }
}

void flush_output() {
    output().standard.flush();
}

void set_prompt_output(bool is_prompt) {
    output().standard.set_prompt(is_prompt);
}

void finish_output() {
    output().buffers.end_all();
    flush_output();
}

void discard_output_buffers() noexcept {
    output().buffers.discard_all();
}

OutputSink set_output_sink(OutputSink sink) {
    flush_output();
    return std::exchange(output().sink, std::move(sink));
}

} // namespace calf
