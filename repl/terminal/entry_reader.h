#pragma once

#include <deque>
#include <optional>
#include <string>

#include "repl/terminal/line_source.h"

namespace calf {

// Joins lines until the parser is content with them.
class EntryReader {
public:
    explicit EntryReader(LineSource& source) : source_(source) {}

    // Nothing at the end of the input. An entry is never blank.
    std::optional<std::string> next();

private:
    Line take_line(const std::string& entry);
    const std::string* peek_waiting_line(const std::string& entry);
    bool needs_more(std::string& entry);
    void take_rest_of_block(std::string& entry);

    LineSource& source_;
    std::deque<Line> ahead_;
};

} // namespace calf
