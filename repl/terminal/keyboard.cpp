#include "repl/terminal/keyboard.h"

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>
#include <cwchar>
#include <utility>

#include "repl/terminal/line_source.h"
#include "runtime/values/utf8.h"

namespace calf {
namespace {

using Kind = Keyboard::Event::Kind;

constexpr auto kInvalidSequence = static_cast<size_t>(-1);
constexpr auto kIncompleteSequence = static_cast<size_t>(-2);

sigset_t terminal_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGWINCH, SIGCONT}) {
        sigaddset(&signals, signal);
    }
    return signals;
}

int divert_signals(sigset_t& previous_mask) {
    const sigset_t signals = terminal_signals();
    pthread_sigmask(SIG_BLOCK, &signals, &previous_mask);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

} // namespace

Keyboard::Keyboard() : signals_(divert_signals(previous_mask_)) {}

Keyboard::~Keyboard() {
    pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

Keyboard::Event Keyboard::next() {
    if (peeked_) return *std::exchange(peeked_, std::nullopt);
    std::array<pollfd, 2> sources{{{signals_.get(), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}}};
    while (poll(sources.data(), sources.size(), -1) <= 0) {
    }
    return sources[0].revents != 0 ? read_signal() : read_character();
}

std::optional<wchar_t> Keyboard::peek() {
    if (!peeked_ && is_standard_input_ready()) peeked_ = next();
    if (!peeked_ || peeked_->kind != Kind::Character) return std::nullopt;
    return peeked_->character;
}

Keyboard::Event Keyboard::read_signal() {
    signalfd_siginfo signal{};
    if (read(signals_.get(), &signal, sizeof signal) < 0) return {};
    if (signal.ssi_signo == SIGINT) return {Kind::Interrupt};
    return {signal.ssi_signo == SIGWINCH ? Kind::Resize : Kind::Resume};
}

Keyboard::Event Keyboard::read_character() {
    std::mbstate_t state{};
    Event event{Kind::Character};
    size_t outcome = kIncompleteSequence;
    while (outcome == kIncompleteSequence) {
        char byte = 0;
        if (read(STDIN_FILENO, &byte, 1) != 1) return {};
        outcome = std::mbrtowc(&event.character, &byte, 1, &state);
    }
    if (outcome == kInvalidSequence) event.character = kReplacementCharacter;
    return event;
}

} // namespace calf
