#include "embed/api/errors.h"

#include "embed/api/boundary.h"
#include "runtime/classes/instances.h"
#include "runtime/traces/traces.h"

namespace calf::api {
namespace {

// A subclass may have put anything in these slots, and converting that could run code.
std::string text_in(const Object& exception, ThrowableSlot slot) {
    const Value& value = throwable_slot(exception, slot).deref();
    return std::string(value.is_string() ? value.as_string().view() : "");
}

int64_t number_in(const Object& exception, ThrowableSlot slot) {
    const Value& value = throwable_slot(exception, slot).deref();
    return value.is_int() ? value.as_int() : 0;
}

calf_error describe_exception(calf_engine& engine, Object& exception) {
    const std::string_view name = *exception.cls().name;
    return {
        .kind = name == "ParseError" || name == "CompileError" ? CALF_ERROR_COMPILE : CALF_ERROR_EXCEPTION,
        .message = text_in(exception, ThrowableSlot::Message),
        .file = text_in(exception, ThrowableSlot::File),
        .line = static_cast<uint32_t>(number_in(exception, ThrowableSlot::Line)),
        .code = number_in(exception, ThrowableSlot::Code),
        .exception = exception,
        .engine = &engine,
    };
}

std::optional<Interrupt> interrupt_of(calf_engine& engine) {
    if (const std::optional<Interrupt> reason = take_serviced_interrupt()) engine.interrupt = reason;
    return engine.interrupt;
}

calf_kind kind_of(calf_engine& engine, const RecordedError& error) {
    if ((static_cast<int>(error.severity) & kFatalErrors) == 0) return CALF_ERROR_WARNING;
    if (error.severity == Severity::CompileError || error.severity == Severity::Parse)
        return CALF_ERROR_COMPILE;
    if (error.severity != Severity::Error) return CALF_ERROR_FATAL;
    if (error.cause == ErrorCause::MemoryLimit) return CALF_ERROR_MEMORY_LIMIT;
    const bool is_out_of_time = interrupt_of(engine).value_or(Interrupt::Requested) != Interrupt::Requested;
    return is_out_of_time ? CALF_ERROR_TIME_LIMIT : CALF_ERROR_FATAL;
}

} // namespace

calf_error take_error(calf_engine& engine) {
    if (const ObjectRef exception = take_pending_exception()) return describe_exception(engine, *exception);
    if (core().unwinding == Unwinding::Fatal)
        return describe(engine, runtime().state<ErrorState>().last_error.value());
    if (interrupt_of(engine)) return {.kind = CALF_ERROR_INTERRUPTED, .message = "Interrupted"};
    const int status = runtime().exit_status;
    return {.kind = CALF_ERROR_EXIT, .message = fmt::format("Exited with status {}", status), .code = status};
}

calf_error describe(calf_engine& engine, const RecordedError& error) {
    return {kind_of(engine, error), error.message, error.file, error.line, static_cast<int>(error.severity)};
}

} // namespace calf::api

const calf_error* calf_last_error(const calf_engine* engine) {
    return engine != nullptr && engine->last_error.kind != CALF_ERROR_NONE ? &engine->last_error : nullptr;
}

calf_kind calf_error_kind(const calf_error* error) {
    return error != nullptr ? error->kind : CALF_ERROR_NONE;
}

const char* calf_error_message(const calf_error* error) {
    return error != nullptr ? error->message.c_str() : "";
}

const char* calf_error_file(const calf_error* error) {
    return error != nullptr ? error->file.c_str() : "";
}

uint32_t calf_error_line(const calf_error* error) {
    return error != nullptr ? error->line : 0;
}

int64_t calf_error_code(const calf_error* error) {
    return error != nullptr ? error->code : 0;
}

calf_value* calf_error_exception(const calf_error* error) {
    if (error == nullptr || !error->exception) return nullptr;
    return calf::api::produce(error->engine, [error] { return calf::Value(*error->exception); });
}
