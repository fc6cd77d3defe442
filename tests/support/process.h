#pragma once

#include <string>

namespace calf {

struct ProcessResult {
    std::string output; // Standard output.
    int status = 0;     // The exit status, or minus the signal that killed it.
};

// Runs a shell command with no input.
ProcessResult run_command(const std::string& command);
std::string shell_quoted(const std::string& word);

} // namespace calf
