#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace calf {

// A shell command on a pseudo-terminal of 80 columns. It is killed if it outlives this.
class Terminal {
public:
    explicit Terminal(const std::string& command);
    Terminal(const Terminal&) = delete;
    ~Terminal();

    void type(std::string_view keys) const;
    // What has appeared since the last call, up to the end of `text`, without carriage returns.
    // Throws, with what appeared instead, if the command ends or stays silent for long.
    std::string read_until(std::string_view text);
    // The exit status, or minus the signal that killed it.
    int wait();

private:
    bool read_more();

    int master_ = -1;
    pid_t process_ = 0;
    std::string unread_;
};

} // namespace calf
