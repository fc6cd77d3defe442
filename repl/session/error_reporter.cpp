#include "repl/session/error_reporter.h"

#include <algorithm>

#include "engine/command/excerpt.h"
#include "engine/command/near_names.h"
#include "frontend/lexer.h"
#include "runtime/diagnostics/trace_text.h"
#include "runtime/model/class.h"
#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"

namespace calf {
namespace {

constexpr size_t kLongestMessage = 4000;
constexpr size_t kMostCallsShown = 10;
constexpr int kMostCausesShown = 5;

// A script can store anything in these, or unset them.
std::string text_in(const Object& exception, ThrowableSlot slot) {
    const Value& value = throwable_slot(exception, slot).deref();
    return value.is_string() || value.is_int() ? std::string(*to_string(value)) : "";
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::string printable_message(std::string_view message) {
    std::string_view rest = message.substr(0, kLongestMessage);
    std::string text = safe_for_terminal(take_line(rest));
    while (!rest.empty()) {
        text += "\n" + safe_for_terminal(take_line(rest));
    }
    return message.size() > kLongestMessage ? text + "..." : text;
}

} // namespace

void ErrorReporter::set_current_entry(std::string_view file, bool has_several_lines) {
    entry_ = file;
    entry_has_several_lines_ = has_several_lines;
}

void ErrorReporter::show(const RecordedError& error) {
    if (is_fatal(error.severity)) console_.is_muted = false; // The user must learn why the code stopped.
    show_line(is_fatal(error.severity) ? Style::Error : Style::Warning, label_of(error.severity),
              error.message, {error.file, error.line});
    if (!is_fatal(error.severity)) return;
    if (error.cause == ErrorCause::MemoryLimit)
        hint("unset() a large variable, or raise the limit: ini_set('memory_limit', '1G')");
    if (error.cause == ErrorCause::ClassRedeclared)
        hint("only functions can be redefined; :reset starts afresh");
}

void ErrorReporter::show(const SyntaxError& error, std::string_view source, std::string_view file) {
    const size_t end = source.find_last_not_of(" \t\r\n") + 1;
    const size_t offset = std::min(error.offset, end);
    const std::string_view before = source.substr(0, offset);
    const size_t line_start = before.rfind('\n') + 1;
    const auto line = static_cast<uint32_t>(std::count(before.begin(), before.end(), '\n') + 1);
    const size_t token_size = Lexer(source.substr(offset), {.starts_in_code = true}).next().text.size();

    show_line(Style::Error, "Parse error", error.message, {file, line});
    std::string_view rest = source.substr(line_start);
    console_.write_line(excerpt(take_line(rest), line, offset - line_start, std::max<size_t>(token_size, 1)));
}

void ErrorReporter::show_uncaught(const Object& exception) {
    show_exception(exception, "Uncaught ");
    show_trace(exception);
    const Object* cause = &exception;
    for (int shown = 0; shown < kMostCausesShown; ++shown) {
        const Value& previous = throwable_slot(*cause, ThrowableSlot::Previous).deref();
        if (!previous.is_object() || !previous.as_object().cls().is_throwable) break;
        cause = &previous.as_object();
        show_exception(*cause, "Caused by ");
    }

    const std::string suggestion = suggestion_for(undefined_function_of(exception));
    if (!suggestion.empty()) hint(suggestion);
}

void ErrorReporter::complain(std::string_view message) {
    console_.write_line(console_.paint(Style::Error, printable_message(message)));
}

void ErrorReporter::hint(std::string_view advice) {
    console_.write_line(console_.paint(Style::Faint, fmt::format("  {}", safe_for_terminal(advice))));
}

void ErrorReporter::show_line(Style style, std::string_view label, std::string_view message,
                              SourceLocation location) {
    std::string text = console_.paint(style, fmt::format("{}:", label)) + " " + printable_message(message);
    const bool is_elsewhere = location.file != entry_;
    if (location.line != 0 && (is_elsewhere || entry_has_several_lines_)) {
        const std::string file = is_elsewhere ? " in " + safe_for_terminal(location.file) : "";
        text += console_.paint(Style::Faint, fmt::format("{} on line {}", file, location.line));
    }
    console_.write_line(text);
}

void ErrorReporter::show_exception(const Object& exception, std::string_view lead) {
    const Value& line = throwable_slot(exception, ThrowableSlot::Line).deref();
    show_line(
        Style::Error, fmt::format("{}{}", lead, exception.cls().display_name()),
        text_in(exception, ThrowableSlot::Message),
        {text_in(exception, ThrowableSlot::File), line.is_int() ? static_cast<uint32_t>(line.as_int()) : 0});
}

// The entry's outermost call is on the screen already when it is all that there is, and so are those that
// have led to a breakpoint.
void ErrorReporter::show_trace(const Object& exception) {
    expand_trace(exception);
    const Value trace = throwable_slot(exception, ThrowableSlot::Trace).deref();
    const size_t running_count = capture_trace({.with_arguments = false})->size();
    if (!trace.is_array() || trace.as_array().size() <= running_count + 1) return;
    const size_t count = trace.as_array().size() - running_count;
    const ArrayRef innermost = Array::make();
    for (const auto [key, call] : trace.as_array()) {
        if (innermost->size() == std::min(count, kMostCallsShown)) break;
        innermost->append(call);
    }
    const std::string calls = format_trace(*innermost, false);
    for (std::string_view rest = calls; !rest.empty();) {
        hint(take_line(rest));
    }
    if (const size_t hidden = count - innermost->size(); hidden != 0)
        hint(fmt::format("... {}", counted(hidden, "more call", "more calls")));
}

} // namespace calf
