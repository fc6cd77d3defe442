#include "tests/support/process.h"

#include <sys/wait.h>

#include <cstdio>

namespace calf {

ProcessResult run_command(const std::string& command) {
    ProcessResult result;
    FILE* pipe = popen(("exec </dev/null; " + command).c_str(), "r");
    if (pipe == nullptr) return {"cannot start a shell", 127};
    char block[4096];
    while (const size_t size = std::fread(block, 1, sizeof block, pipe)) {
        result.output.append(block, size);
    }
    const int status = pclose(pipe);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return result;
}

std::string shell_quoted(const std::string& word) {
    std::string quoted = "'";
    for (const char byte : word) {
        quoted += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
    }
    return quoted + "'";
}

} // namespace calf
