#include "repl/session/source_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/command/excerpt.h"
#include "engine/source_texts.h"
#include "repl/session/signatures.h"
#include "runtime/model/class.h"

namespace calf {
namespace {

constexpr size_t kLongestSourceLine = 400;

template <typename Declaration>
SourceRange range_of(const Declaration& declaration) {
    if (declaration.unit == nullptr) return {};
    return {std::string(*declaration.unit->file), declaration.line, declaration.end_line};
}

} // namespace

std::optional<SourceRange> find_source(std::string_view name, const NameScope& scope) {
    if (const Function* function = find_function_in(scope, name)) return range_of(function->declaration);
    if (const Class* cls = find_class_in(scope, name)) return range_of(*cls->declaration);
    return std::nullopt;
}

SourceRange lines_around(const Frame& frame, uint32_t context) {
    const uint32_t line = frame.line();
    return {std::string(frame.file()), std::max(line, context + 1) - context, line + context, line};
}

std::string show_source(const SourceRange& range, const Console& console) {
    const std::span<const std::string_view> lines = SourceTexts::current().lines_of(range.file);
    std::string text;
    for (size_t number = range.first_line; number <= std::min<size_t>(range.last_line, lines.size());
         ++number) {
        if (number == lines.size() && lines.back().empty()) break;
        const bool is_marked = number == range.marked_line;
        const std::string margin = fmt::format("{}{:>4} |", is_marked ? '>' : ' ', number);
        text += fmt::format("{} {}\n", console.paint(is_marked ? Style::Name : Style::Faint, margin),
                            safe_for_terminal(shortened(lines[number - 1], kLongestSourceLine)));
    }
    return text;
}

} // namespace calf
