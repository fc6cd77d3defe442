#include "runtime/output/standard_output.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "runtime/limits/pipe_signal.h"

namespace calf {
namespace {

constexpr int kForever = -1;

bool becomes_writable(int milliseconds) {
    pollfd writable{STDOUT_FILENO, POLLOUT, 0};
    return poll(&writable, 1, milliseconds) > 0;
}

} // namespace

StandardOutput::StandardOutput()
    : is_unbatched_(isatty(STDOUT_FILENO) != 0), batch_(std::make_unique_for_overwrite<char[]>(kBatchSize)) {}

void StandardOutput::write(std::string_view text) {
    if (batched_ + text.size() > kBatchSize) flush();
    if (is_prompt_ || is_unbatched_ || text.size() > kBatchSize) {
        write_now(text);
        return;
    }
    const size_t size = batched_;
    text.copy(batch_.get() + size, text.size());
    batched_.store(size + text.size(), std::memory_order_release);
}

void StandardOutput::flush() {
    if (batched_ != 0) write_now({batch_.get(), batched_.exchange(0)});
}

void StandardOutput::flush_before_dying() noexcept {
    constexpr int kPatienceMilliseconds = 100;
    std::string_view text(batch_.get(), batched_.exchange(0));
    while (!text.empty() && error_ == 0 && becomes_writable(kPatienceMilliseconds)) {
        // A writable pipe takes this much without blocking.
        const ssize_t written = ::write(STDOUT_FILENO, text.data(), std::min<size_t>(text.size(), PIPE_BUF));
        if (written <= 0) return;
        text.remove_prefix(written);
    }
}

void StandardOutput::set_prompt(bool is_prompt) {
    flush();
    is_prompt_ = is_prompt;
}

void StandardOutput::stop_batching() {
    flush();
    is_unbatched_ = true;
}

void StandardOutput::write_now(std::string_view text) {
    const PipeSignalShield shield;
    while (!text.empty() && error_ == 0) {
        const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(written);
        } else if (errno == EAGAIN) {
            becomes_writable(kForever);
        } else if (errno != EINTR) {
            error_ = errno;
        }
    }
}

} // namespace calf
