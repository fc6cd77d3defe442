#include "library/standard/process/children.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "library/standard/files/wrapper.h"
#include "runtime/output/output.h"

namespace calf::process {
namespace {

// What the child does before its program starts. Keeps the first error.
class Preparation {
public:
    Preparation() {
        posix_spawn_file_actions_init(&actions_);
        posix_spawnattr_init(&attributes_);
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes_, &signals);
        sigaddset(&signals, SIGPIPE);
        posix_spawnattr_setsigdefault(&attributes_, &signals);
        posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    }
    Preparation(const Preparation&) = delete;
    ~Preparation() {
        posix_spawn_file_actions_destroy(&actions_);
        posix_spawnattr_destroy(&attributes_);
    }

    void enter(const char* directory) { note(posix_spawn_file_actions_addchdir_np(&actions_, directory)); }

    void connect(std::vector<Channel>& channels) {
        int highest = STDERR_FILENO;
        for (const Channel& channel : channels) {
            highest = std::max(highest, std::min(channel.number, INT32_MAX - 1));
        }
        // Each end first moves above all the targets, so that none is overwritten before it is copied.
        for (Channel& channel : channels) {
            Descriptor moved(fcntl(channel.child_end.number(), F_DUPFD_CLOEXEC, highest + 1));
            note(moved ? posix_spawn_file_actions_adddup2(&actions_, moved.number(), channel.number) : errno);
            channel.child_end = std::move(moved);
        }
        for (int number = STDERR_FILENO + 1; number <= highest && error_ == 0; ++number) {
            if (std::ranges::find(channels, number, &Channel::number) == channels.end())
                note(posix_spawn_file_actions_addclose(&actions_, number));
        }
        note(posix_spawn_file_actions_addclosefrom_np(&actions_, highest + 1));
    }

    // An errno, or 0.
    int spawn(pid_t& child, char* const* arguments, char* const* environment) {
        return error_ != 0
                   ? error_
                   : posix_spawnp(&child, arguments[0], &actions_, &attributes_, arguments, environment);
    }

private:
    void note(int error) {
        if (error_ == 0) error_ = error;
    }

    posix_spawn_file_actions_t actions_;
    posix_spawnattr_t attributes_;
    int error_ = 0;
};

} // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

Channel Channel::pipe(int number, bool child_writes) {
    int ends[] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) == 0 && child_writes) std::swap(ends[0], ends[1]);
    return {number, Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

pid_t start_child(Launch& launch) {
    flush_output();
    Preparation preparation;
    if (launch.directory) preparation.enter(launch.directory);
    preparation.connect(launch.channels);
    pid_t child = -1;
    const int error =
        preparation.spawn(child, null_terminated(launch.arguments).data(),
                          launch.environment ? null_terminated(*launch.environment).data() : environ);
    for (Channel& channel : launch.channels) {
        channel.child_end = Descriptor();
    }
    errno = error;
    return error == 0 ? child : -1;
}

int wait_for_child(pid_t child) {
    flush_output();
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return -1;
    }
    files::forget_file_names();
    return WIFEXITED(status) ? WEXITSTATUS(status) : status;
}

} // namespace calf::process
