#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace calf {

struct Line {
    enum class Kind : uint8_t { Text, Cancelled, End };

    Kind kind = Kind::End;
    std::string text; // Without its line break. What is pasted or recalled may have others inside.
};

// Where the REPL's input comes from.
class LineSource {
public:
    virtual ~LineSource() = default;

    // `earlier_lines` are those of the entry that this line would continue.
    virtual Line read(std::string_view earlier_lines) = 0;
    // Whether more input has arrived already.
    virtual bool has_waiting_input() = 0;
    // Whether a person is typing, who waits for each answer.
    virtual bool is_interactive() const = 0;
};

bool is_standard_input_ready();

// Standard input, with no prompts.
class PipedInput final : public LineSource {
public:
    Line read(std::string_view earlier_lines) override;
    bool has_waiting_input() override { return start_ < buffer_.size() || is_standard_input_ready(); }
    bool is_interactive() const override { return false; }

private:
    bool read_more();

    std::string buffer_;
    size_t start_ = 0; // Of what has not been handed out.
};

} // namespace calf
