#pragma once

namespace calf {

// While this lives, a write to a pipe that has no reader only fails. The command ignores SIGPIPE, but an
// embedded engine must leave the host's action for it alone.
class PipeSignalShield {
public:
    PipeSignalShield();
    PipeSignalShield(const PipeSignalShield&) = delete;
    ~PipeSignalShield();

private:
    bool has_blocked_ = false;
};

} // namespace calf
