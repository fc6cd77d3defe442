#include "engine/source_texts.h"

#include <algorithm>

#include "engine/command/excerpt.h"
#include "frontend/characters.h"
#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"

namespace calf {

std::vector<std::string_view> split_source_lines(std::string_view source) {
    source = chars::without_byte_order_mark(source);
    std::vector<std::string_view> lines;
    for (size_t end = 0; (end = source.find_first_of("\r\n")) != std::string_view::npos;) {
        lines.push_back(source.substr(0, end));
        source.remove_prefix(end + chars::line_break_length(source.substr(end)));
    }
    lines.push_back(source);
    return lines;
}

SourceTexts& SourceTexts::current() {
    return runtime().state<SourceTexts>();
}

void SourceTexts::keep(std::string_view file, std::string_view text) {
    sources_.insert_or_assign(std::string(file), Source{std::string(text)});
}

void SourceTexts::keep_unless_ambiguous(std::string_view name, std::string_view text) {
    const auto kept = sources_.find(name);
    if (kept == sources_.end()) return keep(name, text);
    if (kept->second.text != text) kept->second = {};
}

SourceTexts::Source& SourceTexts::source_of(std::string_view file) {
    if (!sources_.contains(file)) keep(file, read_source(std::string(file)).value_or(""));
    return sources_.find(file)->second;
}

std::span<const std::string_view> SourceTexts::lines_of(std::string_view file) {
    Source& source = source_of(file);
    if (source.lines.empty() && !source.text.empty()) source.lines = split_source_lines(source.text);
    return source.lines;
}

std::string SourceTexts::brief_line(std::string_view file, uint32_t number) {
    constexpr size_t kLongestBriefLine = 90;
    const std::span<const std::string_view> lines = lines_of(file);
    if (number == 0 || number > lines.size()) return "";
    return safe_for_terminal(shortened(trimmed(lines[number - 1]), kLongestBriefLine));
}

} // namespace calf
