#include "repl/terminal/entry_reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "repl/session/session.h"

namespace calf {
namespace {

constexpr const char* kSpace = " \t\r\n";
// Parsing a longer entry again after each of its lines would take quadratic time.
constexpr size_t kLongEntryBytes = 2048;

bool is_blank(const std::string& text) {
    return text.find_first_not_of(kSpace) == std::string::npos;
}

void append_line(std::string& entry, const std::string& line) {
    entry.append(entry.empty() ? "" : "\n").append(line);
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

// Whether pasted text makes sense only as several entries: it has commands, or leaves out semicolons.
bool is_series_of_entries(const std::string& text) {
    if (text.find('\n') == std::string::npos) return false;
    if (!text.starts_with(':') && shape_of_entry(text) != EntryShape::Invalid) return false;
    std::string entry;
    for (const std::string& line : lines_of(text)) {
        append_line(entry, line);
        const EntryShape shape = shape_of_entry(entry);
        if (shape == EntryShape::Invalid) return false;
        if (shape != EntryShape::Incomplete) entry.clear();
    }
    return true;
}

// As `else {` or `->next()` do, which cannot start a statement.
bool continues(const std::string& entry, const std::string& line) {
    return (continues_last_result(line) || shape_of_entry(line) == EntryShape::Invalid) &&
           shape_of_entry(entry + "\n" + line) != EntryShape::Invalid;
}

} // namespace

std::optional<std::string> EntryReader::next() {
    std::string entry;
    while (true) {
        const Line line = take_line(entry);
        if (line.kind == Line::Kind::End && entry.empty()) return std::nullopt;
        if (line.kind == Line::Kind::End) break;
        if (line.kind == Line::Kind::Cancelled) {
            entry.clear();
        } else if (entry.empty() && is_series_of_entries(line.text)) {
            for (std::string& text : lines_of(line.text)) {
                ahead_.push_back({Line::Kind::Text, std::move(text)});
            }
        } else if (!entry.empty() || !is_blank(line.text)) {
            append_line(entry, line.text);
            if (!needs_more(entry)) break;
        }
    }
    entry.erase(entry.find_last_not_of(kSpace) + 1);
    return entry;
}

Line EntryReader::take_line(const std::string& entry) {
    if (ahead_.empty()) return source_.read(entry);
    Line line = std::move(ahead_.front());
    ahead_.pop_front();
    return line;
}

// Null if the next line has not arrived.
const std::string* EntryReader::peek_waiting_line(const std::string& entry) {
    if (ahead_.empty() && source_.has_waiting_input()) ahead_.push_back(source_.read(entry));
    return !ahead_.empty() && ahead_.front().kind == Line::Kind::Text ? &ahead_.front().text : nullptr;
}

bool EntryReader::needs_more(std::string& entry) {
    if (entry.size() > kLongEntryBytes) take_rest_of_block(entry);
    const EntryShape shape = shape_of_entry(entry);
    // After a syntax error in a function, the rest of its body must not run as entries of their own.
    if (shape == EntryShape::Invalid) take_rest_of_block(entry);
    // On a terminal, looking ahead shows the next line before this one's result.
    const bool can_look_ahead = !source_.is_interactive() || !ahead_.empty();
    const bool may_go_on = shape == EntryShape::Branching || (shape == EntryShape::Unended && can_look_ahead);
    const std::string* line = may_go_on ? peek_waiting_line(entry) : nullptr;
    return shape == EntryShape::Incomplete || (line != nullptr && continues(entry, *line));
}

// Takes the indented lines that have arrived, until the brackets close.
void EntryReader::take_rest_of_block(std::string& entry) {
    for (int open = count_open_brackets(entry); open > 0;) {
        const std::string* line = peek_waiting_line(entry);
        if (line == nullptr || !(line->empty() || line->find_first_of(" \t})]") == 0)) return;
        open += count_open_brackets(*line);
        append_line(entry, take_line(entry).text);
    }
}

} // namespace calf
