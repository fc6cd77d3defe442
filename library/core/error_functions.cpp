// Error levels, handlers and shutdown functions.
#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/lifecycle/shutdown.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

ErrorState& errors() {
    return runtime().state<ErrorState>();
}

int64_t error_reporting(std::optional<int64_t> level) {
    Settings& settings = runtime().settings;
    const int old_level = settings.error_reporting;
    if (level && *level != old_level) settings.set_from_script("error_reporting", std::to_string(*level));
    return old_level;
}

bool trigger_error(const String& message, int64_t level) {
    for (const Severity severity :
         {Severity::UserError, Severity::UserWarning, Severity::UserNotice, Severity::UserDeprecated}) {
        if (level != static_cast<int>(severity)) continue;
        if (severity == Severity::UserError) {
            deprecated(
                "Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, throw an exception or "
                "call exit with a string message instead");
            check_pending();
        }
        report(severity, message);
        return true;
    }
    throw_argument_value_error(
        2, "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED");
}

// Returns the callback that it replaces.
Value install(HandlerStack& handlers, const Value& callback, int severities) {
    Value replaced = handlers.current.callback;
    handlers.push({callback, callback.is_set() ? severities : handlers.current.severities});
    return replaced;
}

// Unpacking the callable checks it. What is kept is the argument as it was written.
Value set_error_handler(Frame& frame, const std::optional<Callable>& /*callback*/, int64_t levels) {
    return install(errors().error_handlers, frame.slots()[0], static_cast<int>(levels));
}

Value set_exception_handler(Frame& frame, const std::optional<Callable>& /*callback*/) {
    return install(errors().exception_handlers, frame.slots()[0], kAllErrors);
}

Value get_error_handler() {
    return errors().error_handlers.current.callback;
}

Value get_exception_handler() {
    return errors().exception_handlers.current.callback;
}

bool restore_error_handler() {
    errors().error_handlers.pop();
    return true;
}

bool restore_exception_handler() {
    errors().exception_handlers.pop();
    return true;
}

OrNull<ArrayRef> error_get_last() {
    const std::optional<RecordedError>& error = errors().last_error;
    if (!error) return std::nullopt;
    ArrayRef fields = Array::make_hash(4);
    fields->set("type", static_cast<int>(error->severity));
    fields->set("message", error->message);
    fields->set("file", error->file);
    fields->set("line", error->line);
    if (errors().last_trace) fields->set("trace", errors().last_trace);
    return fields;
}

void error_clear_last() {
    errors().last_error.reset();
    errors().last_trace = nullptr;
}

void register_shutdown_function(Callable callback, Arguments arguments) {
    add_shutdown_function(std::move(callback), {arguments.begin(), arguments.end()});
}

constexpr Builtin kErrorFunctions[] = {
    builtin<error_reporting>("error_reporting(?int $error_level = null): int"),
    builtin<trigger_error>("trigger_error(string $message, int $error_level = E_USER_NOTICE): bool"),
    builtin<trigger_error>("user_error(string $message, int $error_level = E_USER_NOTICE): bool"),
    builtin<set_error_handler>("set_error_handler(?callable $callback, int $error_levels = E_ALL)"),
    builtin<restore_error_handler>("restore_error_handler(): true"),
    builtin<get_error_handler>("get_error_handler(): ?callable"),
    builtin<set_exception_handler>("set_exception_handler(?callable $callback)"),
    builtin<restore_exception_handler>("restore_exception_handler(): true"),
    builtin<get_exception_handler>("get_exception_handler(): ?callable"),
    builtin<error_get_last>("error_get_last(): ?array"),
    builtin<error_clear_last>("error_clear_last(): void"),
    builtin<register_shutdown_function>(
        "register_shutdown_function(callable $callback, mixed ...$args): void"),
};

constexpr BuiltinConstant level(std::string_view name, Severity severity) {
    return {name, static_cast<int64_t>(severity)};
}

constexpr BuiltinConstant kErrorConstants[] = {
    level("E_ERROR", Severity::Error),
    level("E_WARNING", Severity::Warning),
    level("E_PARSE", Severity::Parse),
    level("E_NOTICE", Severity::Notice),
    level("E_CORE_ERROR", Severity::CoreError),
    level("E_CORE_WARNING", Severity::CoreWarning),
    level("E_COMPILE_ERROR", Severity::CompileError),
    level("E_COMPILE_WARNING", Severity::CompileWarning),
    level("E_USER_ERROR", Severity::UserError),
    level("E_USER_WARNING", Severity::UserWarning),
    level("E_USER_NOTICE", Severity::UserNotice),
    {"E_STRICT", int64_t{2048}, "#[Deprecated(since: '8.4', message: 'the error level was removed')]"},
    level("E_RECOVERABLE_ERROR", Severity::RecoverableError),
    level("E_DEPRECATED", Severity::Deprecated),
    level("E_USER_DEPRECATED", Severity::UserDeprecated),
    {"E_ALL", int64_t{kAllErrors}},
};

} // namespace

void add_error_functions(Library& library) {
    library.add("core", kErrorFunctions);
    library.add(kErrorConstants);
}

} // namespace calf
