#include "repl/terminal/line_source.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace calf {
namespace {

bool wait_for_standard_input(int milliseconds) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, milliseconds) > 0;
}

} // namespace

bool is_standard_input_ready() {
    return wait_for_standard_input(0);
}

Line PipedInput::read(std::string_view /*earlier_lines*/) {
    size_t end = buffer_.find('\n', start_);
    while (end == std::string::npos) {
        buffer_.erase(0, start_);
        start_ = 0;
        const size_t searched = buffer_.size();
        end = read_more() ? buffer_.find('\n', searched) : buffer_.size();
    }
    if (start_ == buffer_.size()) return {};
    Line line{Line::Kind::Text, buffer_.substr(start_, end - start_)};
    start_ = std::min(end + 1, buffer_.size());
    return line;
}

// False at the end of the input.
bool PipedInput::read_more() {
    std::array<char, 16384> block;
    wait_for_standard_input(-1); // It may be set not to block.
    const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
    if (size > 0) buffer_.append(block.data(), size);
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

} // namespace calf
