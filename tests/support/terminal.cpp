#include "tests/support/terminal.h"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace calf {
namespace {

// Only a failing test waits this long.
constexpr int kPatienceMilliseconds = 30'000;

} // namespace

Terminal::Terminal(const std::string& command) {
    const winsize size{.ws_row = 24, .ws_col = 80};
    process_ = forkpty(&master_, nullptr, nullptr, &size);
    if (process_ < 0) throw std::runtime_error("cannot open a pseudo-terminal");
    if (process_ != 0) return;
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
}

Terminal::~Terminal() {
    if (process_ != 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    close(master_);
}

void Terminal::type(std::string_view keys) const {
    if (write(master_, keys.data(), keys.size()) != static_cast<ssize_t>(keys.size()))
        throw std::runtime_error("cannot type");
}

std::string Terminal::read_until(std::string_view text) {
    while (unread_.find(text) == std::string::npos) {
        if (!read_more()) throw std::runtime_error("expected \"" + std::string(text) + "\" in: " + unread_);
    }
    std::string seen = unread_.substr(0, unread_.find(text) + text.size());
    unread_.erase(0, seen.size());
    return seen;
}

int Terminal::wait() {
    while (read_more()) {
    }
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

// False once the command has ended.
bool Terminal::read_more() {
    pollfd output{master_, POLLIN, 0};
    if (poll(&output, 1, kPatienceMilliseconds) == 0) throw std::runtime_error("silence after: " + unread_);
    std::array<char, 4096> block{};
    const ssize_t size = read(master_, block.data(), block.size());
    if (size <= 0) return false;
    unread_.append(block.data(), size);
    std::erase(unread_, '\r');
    return true;
}

} // namespace calf
