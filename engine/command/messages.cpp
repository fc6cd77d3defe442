#include "engine/command/messages.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "engine/command/excerpt.h"

// fmt::print() would throw where the file is full or closed.
namespace calf {

int print_result(std::string_view text) {
    const bool is_written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
    return is_written && std::fflush(stdout) == 0 ? 0 : report_lost_output(errno);
}

void print_report(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void complain(std::string_view message) {
    print_report(fmt::format("calf: {}\n", safe_for_terminal(message)));
}

int report_lost_output(int error) {
    if (error != EPIPE) complain(fmt::format("cannot write to standard output: {}", std::strerror(error)));
    return kFatalError;
}

} // namespace calf
