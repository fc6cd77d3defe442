#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>

#include "runtime/collector/descriptors.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/diagnostics/trace_text.h"
#include "runtime/limits/pipe_signal.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"
#include "runtime/traces/traces.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr int kFatalExitStatus = 255;

std::string escape_html(std::string_view text) {
    constexpr std::string_view kSpecial = "&<>\"";
    constexpr std::array kEntities = {"&amp;", "&lt;", "&gt;", "&quot;"};
    std::string escaped;
    for (const char byte : text) {
        if (const size_t index = kSpecial.find(byte); index != std::string_view::npos) {
            escaped += kEntities[index];
        } else {
            escaped += byte;
        }
    }
    return escaped;
}

void write_to_standard_error(std::string_view text) {
    flush_output();
    const PipeSignalShield shield;
    std::fwrite(text.data(), 1, text.size(), stderr);
}

bool is_ignored_repeat(const RecordedError& error, const std::optional<RecordedError>& last) {
    const Settings& settings = runtime().settings;
    if (!last || last->message != error.message || !settings.get_bool("ignore_repeated_errors")) return false;
    return settings.get_bool("ignore_repeated_source") ||
           (last->line == error.line && last->file == error.file);
}

std::string plain_text(const RecordedError& error, std::string_view gap) {
    return fmt::format("{}:{}{} in {} on line {}{}", label_of(error.severity), gap, error.message, error.file,
                       error.line, error.backtrace);
}

std::string html_text(const RecordedError& error) {
    const bool is_escaped = error.severity == Severity::Error || error.severity == Severity::Parse;
    const std::string message = is_escaped ? escape_html(error.message) : error.message;
    return fmt::format("<br />\n<b>{}</b>:  {} in <b>{}</b> on line <b>{}</b><br />{}\n",
                       label_of(error.severity), message, error.file, error.line, error.backtrace);
}

void log_and_print(const RecordedError& error) {
    const auto& interceptor = runtime().state<ErrorState>().interceptor;
    if (interceptor && interceptor(error)) return;
    const Settings& settings = runtime().settings;
    const std::string destination = lowercase(*settings.get("display_errors"));
    const bool is_logged = settings.get_bool("log_errors");
    if (is_logged) log_message("PHP " + plain_text(error, "  "));

    if (destination == "stderr" || destination == "2") {
        write_to_standard_error(plain_text(error, " ") + "\n");
    } else if (destination == "stdout" || settings.get_bool("display_errors")) {
        const std::string text =
            settings.get_bool("html_errors") ? html_text(error) : "\n" + plain_text(error, " ") + "\n";
        echo(*settings.get("error_prepend_string") + text + *settings.get("error_append_string"));
    } else if (!is_logged || !settings.get("error_log")->empty()) {
        return;
    }
    if (const auto& on_shown = runtime().state<ErrorState>().on_shown) on_shown(error);
}

bool append_to_log(const std::string& path, std::string_view message) {
    std::FILE* log = retry_after_collecting([&] { return std::fopen(path.c_str(), "a"); });
    if (log == nullptr) return false;
    const std::time_t now = std::time(nullptr);
    std::tm calendar{};
    std::array<char, 32> stamp{};
    std::strftime(stamp.data(), stamp.size(), "%d-%b-%Y %H:%M:%S UTC", gmtime_r(&now, &calendar));
    const std::string line = fmt::format("[{}] {}\n", stamp.data(), message);
    const PipeSignalShield shield;
    const bool is_written = std::fwrite(line.data(), 1, line.size(), log) == line.size();
    return std::fclose(log) == 0 && is_written;
}

// Null if there is to be none.
ArrayRef add_backtrace(RecordedError& error) {
    const Settings& settings = runtime().settings;
    if (!is_fatal(error.severity) || !settings.get_bool("fatal_error_backtraces")) return nullptr;
    bool& is_tracing = runtime().state<ErrorState>().is_tracing;
    if (std::exchange(is_tracing, true)) return nullptr;
    const LiftedMemoryLimit lifted;
    const int64_t limit = error.cause == ErrorCause::MemoryLimit ? kMostCallsOfOverflow : 0;
    ArrayRef trace = capture_trace({.with_arguments = !settings.exception_ignore_args, .limit = limit});
    const bool is_cut = limit != 0 && trace->size() == limit;
    error.backtrace = "\nStack trace:\n" + format_trace(*trace, !is_cut) + (is_cut ? "..." : "");
    is_tracing = false;
    return trace;
}

void record_and_show(RecordedError error, ArrayRef trace = nullptr) {
    runtime().state<ErrorState>().last_trace = std::move(trace);
    if (error.file.empty()) error.file = "Unknown";
    if (is_fatal(error.severity)) runtime().exit_status = kFatalExitStatus;
    std::optional<RecordedError>& last = runtime().state<ErrorState>().last_error;
    if (is_ignored_repeat(error, last)) return;
    last = error;
    const bool is_core = error.severity == Severity::CoreError || error.severity == Severity::CoreWarning;
    if (is_core || (runtime().settings.error_reporting & static_cast<int>(error.severity)) != 0)
        log_and_print(error);
}

// Old code raises notices and deprecations that nobody sees in its loops. Each then takes over the memory of
// the one before it.
bool record_hidden_error(Severity severity, std::string_view message, SourceLocation location) {
    const Settings& settings = runtime().settings;
    std::optional<RecordedError>& last = runtime().state<ErrorState>().last_error;
    const bool is_hidden = !is_fatal(severity) && severity != Severity::CoreWarning &&
                           (settings.error_reporting & static_cast<int>(severity)) == 0;
    if (!is_hidden || !last || is_fatal(last->severity) || location.file.empty()) return false;
    const bool is_same_place = last->line == location.line && last->file == location.file;
    if (last->message != message) {
        last->message = message;
    } else if (!(is_same_place && last->severity == severity) &&
               settings.get_bool("ignore_repeated_errors")) {
        return false;
    }
    if (!is_same_place) last->file = location.file;
    last->line = location.line;
    last->severity = severity;
    return true;
}

std::string headline_of(const Object& exception) {
    const Value& message = throwable_slot(exception, ThrowableSlot::Message).deref();
    const std::string_view text = message.is_string() ? message.as_string().view() : "";
    return fmt::format("Uncaught {}{}{}", exception.cls().display_name(), text.empty() ? "" : ": ", text);
}

} // namespace

std::string_view label_of(Severity severity) {
    switch (severity) {
    case Severity::Warning:
    case Severity::CoreWarning:
    case Severity::CompileWarning:
    case Severity::UserWarning:
        return "Warning";
    case Severity::Notice:
    case Severity::UserNotice:
        return "Notice";
    case Severity::Deprecated:
    case Severity::UserDeprecated:
        return "Deprecated";
    case Severity::Parse:
        return "Parse error";
    case Severity::RecoverableError:
        return "Recoverable fatal error";
    default:
        return "Fatal error";
    }
}

void log_message(std::string_view message) {
    const std::string path = *runtime().settings.get("error_log");
    if (path.empty() || !append_to_log(path, message)) write_to_standard_error(fmt::format("{}\n", message));
}

void display_error(Severity severity, std::string_view message, SourceLocation location, ErrorCause cause) {
    if (cause == ErrorCause::Other && record_hidden_error(severity, message, location)) return;
    RecordedError error{severity, std::string(message), std::string(location.file), location.line, cause};
    ArrayRef trace = add_backtrace(error);
    record_and_show(std::move(error), std::move(trace));
}

std::string undefined_function_of(const Object& exception) {
    const auto& [name, message] = runtime().state<ErrorState>().undefined_function;
    const Value& held = throwable_slot(exception, ThrowableSlot::Message).deref();
    return held.is_string() && &held.as_string() == message.get() ? name : "";
}

void display_uncaught(Object& exception) {
    Severity severity = Severity::Error;
    const std::string_view class_name = *exception.cls().name;
    StringRef message;
    if (class_name == "ParseError" || class_name == "CompileError") {
        severity = class_name == "ParseError" ? Severity::Parse : Severity::CompileError;
        message = to_string(throwable_slot(exception, ThrowableSlot::Message));
    } else {
        message = String::make(fmt::format("Uncaught {}\n  thrown", *to_string(exception)));
    }
    const StringRef file = to_string(throwable_slot(exception, ThrowableSlot::File));
    const auto line = static_cast<uint32_t>(to_int(throwable_slot(exception, ThrowableSlot::Line)));
    record_and_show({.severity = severity,
                     .message = std::string(*message),
                     .file = std::string(*file),
                     .line = line,
                     .headline = severity == Severity::Error ? headline_of(exception) : "",
                     .undefined_function = undefined_function_of(exception)});
}

} // namespace calf
