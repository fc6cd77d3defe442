#include "runtime/environment/output.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "runtime/environment/errors.h"
#include "runtime/environment/output_buffers.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

constexpr size_t kBatchSize = size_t{32} << 10;
constexpr int kBrokenOutputStatus = 255;

// Batches writes, except to a terminal.
class StandardOutput {
public:
    ~StandardOutput() { flush(); }

    void write(std::string_view text) {
        if (batch_.size() + text.size() > kBatchSize) flush();
        if (is_prompt_ || is_terminal_ || text.size() > kBatchSize) {
            write_now(text);
        } else {
            batch_ += text;
        }
    }

    void flush() {
        write_now(batch_);
        batch_.clear();
    }

    void set_prompt(bool is_prompt) {
        flush();
        is_prompt_ = is_prompt;
    }

    // True once, after the reader has gone away.
    bool take_failure() { return is_broken_ && !std::exchange(is_failure_taken_, true); }

private:
    void write_now(std::string_view text) {
        while (!text.empty() && !is_broken_) {
            const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
            if (written >= 0) {
                text.remove_prefix(written);
            } else if (errno == EAGAIN) {
                pollfd writable{STDOUT_FILENO, POLLOUT, 0};
                poll(&writable, 1, -1);
            } else if (errno != EINTR) {
                is_broken_ = true;
            }
        }
    }

    std::string batch_;
    bool is_terminal_ = isatty(STDOUT_FILENO) != 0;
    bool is_prompt_ = false;
    bool is_broken_ = false;
    bool is_failure_taken_ = false;
};

struct Output {
    void write_to_sink(std::string_view text) {
        if (sink) {
            sink(text);
            return;
        }
        standard.write(text);
        if (standard.take_failure()) raise_exit(kBrokenOutputStatus);
    }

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

void write_to_sink(std::string_view text) {
    if (!text.empty()) output().write_to_sink(text);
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

void set_output_sink(OutputSink sink) {
    flush_output();
    output().sink = std::move(sink);
}

} // namespace calf
