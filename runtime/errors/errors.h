#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/values/object.h"

// Every room can fail, and reporting that takes nearly every room, so diagnostics/ defines what is declared
// here.
//
// C++ code raises a PHP exception, exit or fatal error by recording it in the Core and throwing Unwind,
// which the dispatch loop catches. So nobody checks for errors after a call, and RAII frees what was held.
// Any function that can run PHP code can throw Unwind.
//
// A warning does so only for an exit or a fatal error. An exception from its handler stays pending until the
// instruction or built-in ends, as a destructor's does, and no PHP code but destructors runs meanwhile. Where
// PHP gives up an operation after such a warning, check_pending() follows it.
namespace calf {

struct Unwind {};

// PHP's E_* constants.
enum class Severity : int {
    Error = 1,
    Warning = 2,
    Parse = 4,
    Notice = 8,
    CoreError = 16,
    CoreWarning = 32,
    CompileError = 64,
    CompileWarning = 128,
    UserError = 256,
    UserWarning = 512,
    UserNotice = 1024,
    RecoverableError = 4096,
    Deprecated = 8192,
    UserDeprecated = 16384,
};

inline constexpr int kAllErrors = 30719;

template <Severity... Severities>
inline constexpr int kMaskOf = (static_cast<int>(Severities) | ...);

// What @ does not silence.
inline constexpr int kFatalErrors =
    kMaskOf<Severity::Error, Severity::Parse, Severity::CoreError, Severity::CompileError,
            Severity::UserError, Severity::RecoverableError>;

constexpr bool is_fatal(Severity severity) {
    return (static_cast<int>(severity) & kFatalErrors) != 0;
}

// For the errors that a host or the REPL treats in a way of their own.
enum class ErrorCause : uint8_t { Other, MemoryLimit, ClassRedeclared };

struct SourceLocation {
    std::string_view file;
    uint32_t line = 0;
};

// Where the innermost user code is.
SourceLocation current_location();

// Gives the message to the user's error handler, or prints it. A fatal severity does not return.
void report(Severity severity, std::string_view message);
void report_at(Severity severity, std::string_view message, SourceLocation location);
[[noreturn]] void raise_fatal(Severity severity, std::string_view message, SourceLocation location,
                              ErrorCause cause = ErrorCause::Other);
[[noreturn]] void raise_memory_limit(size_t limit, size_t wanted, SourceLocation location);
// An exception that a destructor throws meanwhile takes the place of the exit, and can be caught.
[[noreturn]] void raise_exit(int status);
// An exit that the script did not ask for, and cannot cancel.
[[noreturn]] void raise_stop(int status);

// An exception of a built-in class, with the current file, line and trace.
ObjectRef make_exception(std::string_view class_name, std::string_view message, int64_t code = 0);
// Makes `exception` the pending one. One that was pending already becomes its last `previous`.
void set_pending_exception(ObjectRef exception) noexcept;
// For a handler of Unwind. Null, and nothing changes, if what is pending is an exit or a fatal error.
ObjectRef take_pending_exception() noexcept;
// As throw_new(), for code that then returns straight to the VM. That saves the microseconds of a C++ throw.
void set_pending_error(std::string_view class_name, std::string_view message, int64_t code = 0);
[[noreturn]] void throw_object(ObjectRef exception);
[[noreturn]] void throw_new(std::string_view class_name, std::string_view message, int64_t code = 0);
[[noreturn]] void throw_undefined_function(std::string_view name);

[[gnu::always_inline]] inline bool is_unwinding() {
    return core().unwinding != Unwinding::None;
}

// Throws what a destructor or an error handler left pending, if anything.
inline void check_pending() {
    if (is_unwinding()) [[unlikely]] {
        throw Unwind{};
    }
}

// For code that recurses on user data: an Error before the C++ stack runs out. Such code can
// take exponential time, so this services interrupts too.
void check_native_stack();

// "strlen" or "ArrayObject::count": the running function.
std::string running_function_name();
// "strlen(): Argument #1 ($string)", with `number` counted from 1, for the running function.
std::string describe_argument(uint32_t number);

template <typename... Args>
void warning(fmt::format_string<Args...> text, Args&&... args) {
    report(Severity::Warning, fmt::vformat(text, fmt::make_format_args(args...)));
}

template <typename... Args>
void notice(fmt::format_string<Args...> text, Args&&... args) {
    report(Severity::Notice, fmt::vformat(text, fmt::make_format_args(args...)));
}

template <typename... Args>
void deprecated(fmt::format_string<Args...> text, Args&&... args) {
    report(Severity::Deprecated, fmt::vformat(text, fmt::make_format_args(args...)));
}

// "name(): text", for the running built-in.
template <typename... Args>
void function_warning(fmt::format_string<Args...> text, Args&&... args) {
    warning("{}(): {}", running_function_name(), fmt::vformat(text, fmt::make_format_args(args...)));
}

template <typename... Args>
[[noreturn]] void fatal_error(fmt::format_string<Args...> text, Args&&... args) {
    raise_fatal(Severity::Error, fmt::vformat(text, fmt::make_format_args(args...)), current_location());
}

template <typename... Args>
[[noreturn]] void throw_error(fmt::format_string<Args...> text, Args&&... args) {
    throw_new("Error", fmt::vformat(text, fmt::make_format_args(args...)));
}

template <typename... Args>
[[noreturn]] void throw_type_error(fmt::format_string<Args...> text, Args&&... args) {
    throw_new("TypeError", fmt::vformat(text, fmt::make_format_args(args...)));
}

template <typename... Args>
[[noreturn]] void throw_value_error(fmt::format_string<Args...> text, Args&&... args) {
    throw_new("ValueError", fmt::vformat(text, fmt::make_format_args(args...)));
}

// "name(): Argument #1 ($parameter) text", unless an exception is pending already.
template <typename... Args>
[[noreturn]] void throw_argument_type_error(uint32_t number, fmt::format_string<Args...> text,
                                            Args&&... args) {
    check_pending();
    throw_type_error("{} {}", describe_argument(number), fmt::vformat(text, fmt::make_format_args(args...)));
}

template <typename... Args>
[[noreturn]] void throw_argument_value_error(uint32_t number, fmt::format_string<Args...> text,
                                             Args&&... args) {
    check_pending();
    throw_value_error("{} {}", describe_argument(number), fmt::vformat(text, fmt::make_format_args(args...)));
}

} // namespace calf
