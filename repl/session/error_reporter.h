#pragma once

#include <string>
#include <string_view>

#include "frontend/syntax_error.h"
#include "repl/session/console.h"
#include "runtime/diagnostics/error_state.h"

namespace calf {

// Shows errors in the short form that suits a prompt.
class ErrorReporter {
public:
    explicit ErrorReporter(Console& console) : console_(console) {}

    // Errors in this file need not name it.
    void set_current_entry(std::string_view file, bool has_several_lines);

    void show(const RecordedError& error);
    void show(const SyntaxError& error, std::string_view source, std::string_view file);
    void show_uncaught(const Object& exception);
    // For a mistake in a command.
    void complain(std::string_view message);
    void hint(std::string_view advice);

private:
    void show_line(Style style, std::string_view label, std::string_view message, SourceLocation location);
    void show_exception(const Object& exception, std::string_view lead);
    void show_trace(const Object& exception);

    Console& console_;
    std::string entry_;
    bool entry_has_several_lines_ = false;
};

} // namespace calf
