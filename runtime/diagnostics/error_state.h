#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/errors/errors.h"
#include "runtime/errors/missing.h"
#include "runtime/values/array.h"

namespace calf {

// What set_error_handler() or set_exception_handler() installed.
struct UserHandler {
    Value callback; // Null if there is no handler.
    int severities = 0;

    bool is_set() const { return callback.is_set(); }
};

class HandlerStack {
public:
    void push(UserHandler handler) {
        heap().check_room(saved_.size() * sizeof(UserHandler));
        saved_.push_back(std::exchange(current, std::move(handler)));
    }
    void pop() {
        const UserHandler dropped = std::exchange(current, {}); // Last, since a destructor may run.
        if (saved_.empty()) return;
        current = std::move(saved_.back());
        saved_.pop_back();
    }

    UserHandler current;

private:
    std::vector<UserHandler> saved_;
};

struct RecordedError {
    Severity severity;
    std::string message;
    std::string file;
    uint32_t line;
    ErrorCause cause = ErrorCause::Other;
    // For an uncaught exception: its class and message, and the undefined function that it is about, if any.
    std::string headline;
    std::string undefined_function;
    std::string backtrace; // For a fatal error: the lines that follow its message.
};

struct ErrorState {
    HandlerStack error_handlers;
    HandlerStack exception_handlers;
    std::optional<RecordedError> last_error;
    ArrayRef last_trace;     // Null unless the last error has a backtrace.
    bool is_tracing = false; // Taking a backtrace can fail too.
    // The last one that was called. Its exception is the one that holds this very message.
    struct {
        std::string name;
        StringRef message;
    } undefined_function;
    std::optional<std::pair<Missing, std::string>> last_missing;
    uint64_t reports = 0; // Shown, silenced or handled.
    // Returns true to take an error that would be shown.
    std::function<bool(const RecordedError&)> interceptor;
    // Called after an error is printed or logged.
    std::function<void(const RecordedError&)> on_shown;
};

// "Warning", "Fatal error" and so on.
std::string_view label_of(Severity severity);

// Records the error for error_get_last(), and logs and prints it as the settings say. No error handler
// runs, and a fatal severity only sets the exit status.
void display_error(Severity severity, std::string_view message, SourceLocation location,
                   ErrorCause cause = ErrorCause::Other);

// The innermost calls, for an error of a recursion that has used up a stack.
inline constexpr int64_t kMostCallsOfOverflow = 1000;

// Appends a line to the file that the error_log setting names. With none, or if that fails, it goes to
// standard error.
void log_message(std::string_view message);

// Prints PHP's "Uncaught ..." message.
void display_uncaught(Object& exception);

// The name, if the exception came from a call of an undefined function. Otherwise empty.
std::string undefined_function_of(const Object& exception);

} // namespace calf
