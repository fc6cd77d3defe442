#include "runtime/limits/pipe_signal.h"

#include <cerrno>
#include <csignal>
#include <ctime>

#include "runtime/values/core.h"

namespace calf {
namespace {

sigset_t only_pipe_signal() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    return signals;
}

} // namespace

PipeSignalShield::PipeSignalShield() {
    if (!core().is_embedded) return;
    const sigset_t signals = only_pipe_signal();
    sigset_t previous;
    pthread_sigmask(SIG_BLOCK, &signals, &previous);
    has_blocked_ = sigismember(&previous, SIGPIPE) == 0;
}

PipeSignalShield::~PipeSignalShield() {
    if (!has_blocked_) return;
    const int saved_errno = errno;
    const sigset_t signals = only_pipe_signal();
    const timespec no_wait{};
    sigtimedwait(&signals, nullptr, &no_wait);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    errno = saved_errno;
}

} // namespace calf
