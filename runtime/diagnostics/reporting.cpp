#include <array>

#include "runtime/calls/callbacks.h"
#include "runtime/errors/errors.h"

#include "runtime/diagnostics/error_state.h"
#include "runtime/errors/held_errors.h"
#include "runtime/errors/thrown_warnings.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"
#include "runtime/model/upcalls.h"
#include "runtime/output/output.h"
#include "runtime/traces/traces.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

// What no error handler gets to see.
constexpr int kEngineErrors =
    kMaskOf<Severity::Error, Severity::Parse, Severity::CoreError, Severity::CoreWarning,
            Severity::CompileError, Severity::CompileWarning>;

struct HeldErrors {
    bool is_holding = false;
    std::vector<RecordedError> errors;
};

// The first warning wins.
bool throw_in_place_of_warning(std::string_view message) {
    const char* class_name = core().warning_exception;
    if (class_name == nullptr) return false;
    if (core().unwinding == Unwinding::None) set_pending_exception(make_exception(class_name, message));
    return true;
}

// A handler is not installed while it runs. One that it installs stays.
class SuspendedHandler {
public:
    explicit SuspendedHandler(Value& installed) : installed_(installed), callback_(std::move(installed)) {}
    SuspendedHandler(const SuspendedHandler&) = delete;
    ~SuspendedHandler() {
        if (installed_.is_null()) installed_ = std::move(callback_);
    }

    Callable callable() const { return require_callback(callback_); }

private:
    Value& installed_;
    Value callback_;
};

bool offer_to_handler(Severity severity, std::string_view message, SourceLocation location) {
    const int bit = static_cast<int>(severity);
    UserHandler& handler = runtime().state<ErrorState>().error_handlers.current;
    if (!handler.is_set() || (handler.severities & bit & ~kEngineErrors) == 0) return false;
    if (core().unwinding != Unwinding::None) return true; // No PHP code can run now.
    const SuspendedHandler suspended(handler.callback);
    const std::string_view file = location.file.empty() ? "Unknown" : location.file;
    try {
        std::array<Value, 4> arguments{bit, message, file, location.line};
        if (suspended.callable().attempt(arguments).deref().is_false()) return false;
    } catch (const Unwind&) {
        // It stays pending.
    }
    if (core().unwinding > Unwinding::Exception) throw Unwind{};
    return true;
}

SourceLocation location_of_allocation() {
    if (runtime().executor != nullptr) runtime().executor->leave_inlined_code();
    return current_location();
}

[[noreturn]] void stop_script(Unwinding reason) {
    take_pending_exception();
    if (core().unwinding != Unwinding::Fatal) core().unwinding = reason;
    throw Unwind{};
}

[[gnu::cold]] ObjectRef make_stack_overflow_error() {
    Runtime& engine = runtime();
    const size_t bytes =
        engine.fiber != nullptr ? engine.settings.fiber_stack_size : engine.native_stack_bytes;
    const LiftedMemoryLimit lifted;
    // Linking the class checks the stack too.
    const char* limit = std::exchange(engine.native_stack_limit, nullptr);
    ObjectRef error = instantiate_builtin("Error");
    engine.native_stack_limit = limit;
    throwable_slot(*error, ThrowableSlot::Message) =
        fmt::format("Maximum call stack size of {} bytes (zend.max_allowed_stack_size - "
                    "zend.reserved_stack_size) reached. Infinite recursion?",
                    bytes);
    throwable_slot(*error, ThrowableSlot::Trace) = capture_trace(
        {.with_arguments = !engine.settings.exception_ignore_args, .limit = kMostCallsOfOverflow});
    return error;
}

} // namespace

SourceLocation current_location() {
    const Frame* frame = visible_user_frame();
    return frame != nullptr ? SourceLocation{frame->file(), frame->line()} : SourceLocation{};
}

void report(Severity severity, std::string_view message) {
    report_at(severity, message, current_location());
}

void report_at(Severity severity, std::string_view message, SourceLocation location) {
    if (auto& held = runtime().state<HeldErrors>(); held.is_holding && !is_fatal(severity)) {
        held.errors.push_back({severity, std::string(message), std::string(location.file), location.line});
        return;
    }
    ++runtime().state<ErrorState>().reports;
    if (severity == Severity::Warning && throw_in_place_of_warning(message)) return;
    if (offer_to_handler(severity, message, location)) return;
    if (is_fatal(severity)) raise_fatal(severity, message, location);
    display_error(severity, message, location);
}

WarningsThrown::WarningsThrown(const char* class_name)
    : outer_class_name_(std::exchange(core().warning_exception, class_name)) {}

WarningsThrown::~WarningsThrown() {
    core().warning_exception = outer_class_name_;
}

void hold_errors_during(const std::function<void()>& work) {
    HeldErrors& held = runtime().state<HeldErrors>();
    const bool was_holding = std::exchange(held.is_holding, true);
    try {
        work();
    } catch (const Unwind&) {
        held.is_holding = was_holding;
        report_held_errors();
        throw;
    }
    held.is_holding = was_holding;
}

void report_held_errors() {
    HeldErrors& held = runtime().state<HeldErrors>();
    if (held.is_holding) return;
    for (const RecordedError& error : std::exchange(held.errors, {})) {
        report_at(error.severity, error.message, {error.file, error.line});
    }
}

void raise_fatal(Severity severity, std::string_view message, SourceLocation location, ErrorCause cause) {
    runtime().runs_destructors = false;
    if (cause == ErrorCause::MemoryLimit) discard_output_buffers();
    for (const RecordedError& error : std::exchange(runtime().state<HeldErrors>(), {}).errors) {
        display_error(error.severity, error.message, {error.file, error.line});
    }
    display_error(severity, message, location, cause);
    stop_script(Unwinding::Fatal);
}

void raise_memory_limit(size_t limit, size_t wanted, SourceLocation location) {
    const std::string message =
        fmt::format("Allowed memory size of {} bytes exhausted (tried to allocate {} bytes)", limit, wanted);
    raise_fatal(Severity::Error, message, location, ErrorCause::MemoryLimit);
}

void fail_on_memory_limit(size_t limit, size_t wanted) {
    raise_memory_limit(limit, wanted, location_of_allocation());
}

void fail_to_allocate(std::string_view message) {
    raise_fatal(Severity::Error, message, location_of_allocation());
}

void raise_exit(int status) {
    runtime().exit_status = status;
    stop_script(Unwinding::Exit);
}

void raise_stop(int status) {
    runtime().exit_status = status;
    stop_script(Unwinding::Stop);
}

ObjectRef make_exception(std::string_view class_name, std::string_view message, int64_t code) {
    ObjectRef exception = instantiate_builtin(class_name);
    throwable_slot(*exception, ThrowableSlot::Message) = message;
    throwable_slot(*exception, ThrowableSlot::Code) = code;
    return exception;
}

void set_pending_exception(ObjectRef exception) noexcept {
    if (ObjectRef earlier = take_pending_exception()) chain_previous(*exception, std::move(earlier));
    if (core().unwinding != Unwinding::None) return;
    core().unwinding = Unwinding::Exception;
    core().exception = exception.leak();
}

ObjectRef take_pending_exception() noexcept {
    if (core().unwinding != Unwinding::Exception) return nullptr;
    core().unwinding = Unwinding::None;
    return ObjectRef::adopt(std::exchange(core().exception, nullptr));
}

void throw_object(ObjectRef exception) {
    set_pending_exception(std::move(exception));
    throw Unwind{};
}

void set_pending_error(std::string_view class_name, std::string_view message, int64_t code) {
    // Making the exception may run a constant expression, which needs nothing to be pending.
    ObjectRef earlier = take_pending_exception();
    ObjectRef exception = make_exception(class_name, message, code);
    if (earlier) chain_previous(*exception, std::move(earlier));
    set_pending_exception(std::move(exception));
}

void throw_new(std::string_view class_name, std::string_view message, int64_t code) {
    set_pending_error(class_name, message, code);
    throw Unwind{};
}

void refuse_append() {
    throw_error("Cannot add element to the array as the next element is already occupied");
}

void note_missing(Missing kind, std::string_view name) {
    runtime().state<ErrorState>().last_missing = {kind, std::string(name)};
}

void throw_undefined_function(std::string_view name) {
    note_missing(Missing::Function, name);
    ObjectRef error = make_exception("Error", fmt::format("Call to undefined function {}()", name));
    runtime().state<ErrorState>().undefined_function = {
        std::string(name), throwable_slot(*error, ThrowableSlot::Message).as_string()};
    throw_object(std::move(error));
}

void check_native_stack() {
    check_interrupt();
    if (static_cast<const char*>(__builtin_frame_address(0)) < runtime().native_stack_limit) [[unlikely]] {
        throw_object(make_stack_overflow_error());
    }
}

std::string running_function_name() {
    const Frame* frame = visible_frame(core().frame);
    if (frame == nullptr || frame->is_script()) return "main";
    return frame->function->display_name();
}

std::string describe_argument(uint32_t number) {
    std::string text = fmt::format("{}(): Argument #{}", running_function_name(), number);
    const Frame* frame = visible_frame(core().frame);
    const Parameter* parameter = frame != nullptr ? frame->function->parameter_at(number - 1) : nullptr;
    if (parameter != nullptr && !parameter->is_variadic) text += fmt::format(" (${})", *parameter->name);
    return text;
}

} // namespace calf
