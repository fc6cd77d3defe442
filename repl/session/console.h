#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace calf {

enum class Style : uint8_t { Number, Text, Keyword, Name, Faint, Warning, Error };

// Where a session's own lines and the output of its code go.
class Console {
public:
    // Returns false once nobody reads any more.
    using Writer = std::function<bool(std::string_view)>;

    Console(Writer writer, bool has_colour) : writer_(std::move(writer)), has_colour_(has_colour) {}

    void write(std::string_view text);
    // The text and a line break, at the start of a line.
    void write_line(std::string_view text);
    // Ends the line that output has left open, if any.
    void finish_line();
    // For what the terminal printed by itself, such as "^C".
    void note_open_line() { is_line_open_ = true; }

    std::string paint(Style style, std::string_view text) const;
    bool is_closed() const { return is_closed_; }

    bool is_muted = false;
    size_t columns = 80;

private:
    Writer writer_;
    bool has_colour_;
    bool is_line_open_ = false;
    bool is_closed_ = false;
};

// "1 copy", "2 copies".
std::string counted(uint64_t count, std::string_view singular, std::string_view plural);

} // namespace calf
