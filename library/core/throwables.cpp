// Throwable and the built-in exception classes.
#include <algorithm>
#include <unordered_set>

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/calls/casts.h"
#include "runtime/classes/properties.h"
#include "runtime/diagnostics/trace_text.h"
#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr size_t kSeveritySlot = static_cast<size_t>(ThrowableSlot::Previous) + 1;

// A subclass may unset a property, bind it to a reference or have hooks or magic methods. Only then is the
// full property access needed.
Value read_slot(Object& throwable, size_t slot, bool quiet = false) {
    const Value& value = throwable.slots()[slot];
    if (!value.is_undef() && !throwable.cls().has_hooks()) return value.deref();
    const Property& property = *throwable.cls().slot_properties[slot];
    return read_property(throwable, *property.name, property.owner, quiet);
}

void write_slot(Object& throwable, size_t slot, Value value) {
    Value& target = throwable.slots()[slot];
    if (!target.is_undef() && !target.is_reference() && !throwable.cls().has_hooks()) {
        target = std::move(value);
        return;
    }
    const Property& property = *throwable.cls().slot_properties[slot];
    write_property(throwable, *property.name, std::move(value), property.owner, false);
}

Value read(Object& throwable, ThrowableSlot slot, bool quiet = false) {
    if (slot == ThrowableSlot::Trace) expand_trace(throwable);
    return read_slot(throwable, static_cast<size_t>(slot), quiet);
}

void write(Object& throwable, ThrowableSlot slot, Value value) {
    write_slot(throwable, static_cast<size_t>(slot), std::move(value));
}

// What is not passed keeps the default that a subclass may have declared.
void construct_exception(Frame& frame, This self, const String& message, int64_t code, Object* previous) {
    if (frame.argument_count > 0) write(self.object, ThrowableSlot::Message, message);
    if (code != 0) write(self.object, ThrowableSlot::Code, code);
    if (previous != nullptr) write(self.object, ThrowableSlot::Previous, *previous);
}

void construct_error_exception(Frame& frame, This self, const String& message, int64_t code, int64_t severity,
                               const String* file, std::optional<int64_t> line, Object* previous) {
    construct_exception(frame, self, message, code, previous);
    write_slot(self.object, kSeveritySlot, severity);
    if (file != nullptr) write(self.object, ThrowableSlot::File, *file);
    if (file != nullptr || line) write(self.object, ThrowableSlot::Line, line.value_or(0));
}

void refuse_clone() {
    throw_new("Exception", "Cannot clone object using __clone()");
}

// The two properties that have no declared type lose a value of the wrong one.
void wake_up(This self) {
    Value& message = throwable_slot(self.object, ThrowableSlot::Message);
    if (message.is_set() && !message.is_string()) message = Value::undef();
    Value& code = throwable_slot(self.object, ThrowableSlot::Code);
    if (code.is_set() && !code.is_int()) code = Value::undef();
}

template <ThrowableSlot Slot>
Value get(This self) {
    return read(self.object, Slot);
}

StringRef get_message(This self) {
    return to_string(read(self.object, ThrowableSlot::Message));
}

Value get_previous(This self) {
    return read(self.object, ThrowableSlot::Previous, true);
}

Value get_severity(This self) {
    return read_slot(self.object, kSeveritySlot);
}

std::string get_trace_as_string(This self) {
    return format_trace(*to_array(read(self.object, ThrowableSlot::Trace, true)), true);
}

std::string describe(Object& throwable) {
    const std::string_view class_name = *throwable.cls().name;
    std::string message(*get_message({throwable}));
    const StringRef file = to_string(read(throwable, ThrowableSlot::File));
    const int64_t line = to_int(read(throwable, ThrowableSlot::Line));
    const bool may_name_call = class_name == "TypeError" || class_name == "ArgumentCountError";
    if (may_name_call && message.find(", called in ") != std::string::npos) message += " and defined";
    return fmt::format("{}{}{} in {}:{}\nStack trace:\n{}", class_name, message.empty() ? "" : ": ", message,
                       *file, line, get_trace_as_string({throwable}));
}

// The whole chain, from its first cause on.
StringRef to_text(This self) {
    std::vector<std::string> descriptions;
    std::unordered_set<const Object*> seen;
    for (Value link = self.object; link.is_object() && seen.insert(&link.as_object()).second;) {
        descriptions.push_back(describe(link.as_object()));
        link = get_previous({link.as_object()});
    }
    StringBuilder builder;
    for (size_t index = descriptions.size(); index-- > 0;) {
        builder << descriptions[index] << (index > 0 ? "\n\nNext " : "");
    }
    StringRef text = builder.take();
    write(self.object, ThrowableSlot::Text, text);
    return text;
}

constexpr Builtin kThrowableMethods[] = {
    abstract_method("getMessage(): string"),       abstract_method("getCode()"),
    abstract_method("getFile(): string"),          abstract_method("getLine(): int"),
    abstract_method("getTrace(): array"),          abstract_method("getPrevious(): ?Throwable"),
    abstract_method("getTraceAsString(): string"),
};

constexpr Builtin kExceptionMethods[] = {
    builtin<refuse_clone>("private __clone(): void"),
    builtin<construct_exception>(
        R"(__construct(string $message = "", int $code = 0, ?Throwable $previous = null))"),
    builtin<wake_up>("tentative __wakeup(): void"),
    builtin<get_message>("final getMessage(): string"),
    builtin<get<ThrowableSlot::Code>>("final getCode()"),
    builtin<get<ThrowableSlot::File>>("final getFile(): string"),
    builtin<get<ThrowableSlot::Line>>("final getLine(): int"),
    builtin<get<ThrowableSlot::Trace>>("final getTrace(): array"),
    builtin<get_previous>("final getPrevious(): ?Throwable"),
    builtin<get_trace_as_string>("final getTraceAsString(): string"),
    builtin<to_text>("__toString(): string"),
};

constexpr Builtin kErrorExceptionMethods[] = {
    builtin<construct_error_exception>(
        R"(__construct(string $message = "", int $code = 0, int $severity = E_ERROR, )"
        "?string $filename = null, ?int $line = null, ?Throwable $previous = null)"),
    builtin<get_severity>("final getSeverity(): int"),
};

// In the order of ThrowableSlot.
constexpr std::string_view kProperties =
    "protected $message = ''; private string $string = ''; protected $code = 0; protected string $file = ''; "
    "protected int $line = 0; private array $trace = []; private ?Throwable $previous = null;";

constexpr BuiltinClass root_class(std::string_view header) {
    return {.header = header,
            .members = kProperties,
            .methods = kExceptionMethods,
            .flags = BuiltinClass::kNotCloneable};
}

constexpr BuiltinClass kThrowablesClasses[] = {
    {.header = "interface Throwable extends Stringable", .methods = kThrowableMethods},
    root_class("class Exception implements Throwable"),
    root_class("class Error implements Throwable"),
    {"class ErrorException extends Exception", "protected int $severity = 1;", kErrorExceptionMethods},
    {"class CompileError extends Error"},
    {"class ParseError extends CompileError"},
    {"class TypeError extends Error"},
    {"class ArgumentCountError extends TypeError"},
    {"class ValueError extends Error"},
    {"class ArithmeticError extends Error"},
    {"class DivisionByZeroError extends ArithmeticError"},
    {"class UnhandledMatchError extends Error"},
    {"class RequestParseBodyException extends Exception"},
    {"class AssertionError extends Error"},
    {"class ClosedGeneratorException extends Exception"},
};

} // namespace

void add_throwable_classes(Library& library) {
    library.add(kThrowablesClasses);
}

} // namespace calf
