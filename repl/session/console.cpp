#include "repl/session/console.h"

#include <fmt/format.h>

#include <array>

namespace calf {

void Console::write(std::string_view text) {
    if (text.empty() || is_muted || is_closed_) return;
    is_line_open_ = text.back() != '\n';
    is_closed_ = !writer_(text);
}

void Console::write_line(std::string_view text) {
    finish_line();
    write(text.ends_with('\n') ? std::string(text) : fmt::format("{}\n", text));
}

void Console::finish_line() {
    if (is_line_open_) write("\n");
}

std::string Console::paint(Style style, std::string_view text) const {
    // Only the basic colours, which terminal themes keep readable on their own background.
    constexpr std::array<std::string_view, 7> kCodes = {"33", "32", "35", "36", "2", "1;33", "1;31"};
    if (!has_colour_) return std::string(text);
    return fmt::format("\x1B[{}m{}\x1B[0m", kCodes[static_cast<size_t>(style)], text);
}

std::string counted(uint64_t count, std::string_view singular, std::string_view plural) {
    return fmt::format("{} {}", count, count == 1 ? singular : plural);
}

} // namespace calf
