// Errors, exceptions, output and formatting.
#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <string>
#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/classes.h"
#include "embed/zend/faces.h"
#include "include/zend/Zend/zend_exceptions.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"
#include "runtime/output/output.h"
#include "runtime/traces/traces.h"

using namespace calf;
using namespace calf::zend;

namespace {

std::string format_text(const char* format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    std::string text(std::max(std::vsnprintf(nullptr, 0, format, measured), 0), '\0');
    va_end(measured);
    std::vsnprintf(text.data(), text.size() + 1, format, arguments);
    return text;
}

// The text of a variadic function whose last named parameter is `format`.
#define CALF_FORMATTED_TEXT(text)                      \
    va_list arguments;                                 \
    va_start(arguments, format);                       \
    std::string text = format_text(format, arguments); \
    va_end(arguments)

void raise_error(int type, const std::string& message) {
    Call& call = Call::current();
    const zend_error_handling handling = call.error_handling;
    const bool is_warning = (type & (E_WARNING | E_CORE_WARNING | E_COMPILE_WARNING | E_USER_WARNING)) != 0;
    if (!is_warning || handling.handling == EH_NORMAL) {
        attempt([&] { report(static_cast<Severity>(type), message); });
    } else if (handling.handling == EH_THROW && call.exception() == nullptr) {
        zend_throw_exception(handling.exception, message.c_str(), 0);
    }
}

const Function* running_function() {
    const Frame* frame = visible_frame(core().frame);
    return frame != nullptr ? frame->function : nullptr;
}

} // namespace

void zend_error(int type, const char* format, ...) {
    CALF_FORMATTED_TEXT(message);
    raise_error(type, message);
}

void php_error_docref(const char* /*docref*/, int type, const char* format, ...) {
    CALF_FORMATTED_TEXT(message);
    const std::string origin = core().frame != nullptr ? running_function_name() + "()" : "Unknown";
    raise_error(type, fmt::format("{}: {}", origin, message));
}

void zend_replace_error_handling(zend_error_handling_t handling, zend_class_entry* exception,
                                 zend_error_handling* saved) {
    const zend_error_handling old = std::exchange(Call::current().error_handling, {handling, exception});
    if (saved != nullptr) *saved = old;
}

zval* zend_throw_exception(zend_class_entry* ce, const char* message, long code) {
    const Class* cls = ce != nullptr ? &class_of(*ce) : &builtin_class("Exception");
    if (!cls->is_throwable) {
        zend_error(E_NOTICE, "Exceptions must be derived from the Exception base class");
        cls = &builtin_class("Exception");
    }
    attempt([&] {
        ObjectRef exception = instantiate(*cls);
        if (message != nullptr) throwable_slot(*exception, ThrowableSlot::Message) = message;
        if (code != 0) throwable_slot(*exception, ThrowableSlot::Code) = code;
        Call::current().add_exception(std::move(exception));
    });
    return calf_zend_exception();
}

zval* zend_throw_exception_ex(zend_class_entry* ce, long code, const char* format, ...) {
    CALF_FORMATTED_TEXT(message);
    return zend_throw_exception(ce, message.c_str(), code);
}

void zend_throw_exception_object(zval* exception) {
    Object* object = object_in(exception);
    if (object == nullptr || !object->cls().is_throwable) {
        fatal_error("Exceptions must be valid objects derived from the Exception base class");
    }
    Call::current().add_exception(*object);
    Call::current().release_later(exception);
}

void zend_clear_exception() {
    Call::current().clear_exception();
}

zval* calf_zend_exception() {
    return Call::current().exception();
}

const char* get_active_function_name() {
    const Function* function = running_function();
    if (function == nullptr) return nullptr;
    return function->name->is_empty() ? "main" : function->name->c_str();
}

const char* get_active_class_name(const char** separator) {
    const Function* function = running_function();
    const Class* scope = function != nullptr ? function->scope : nullptr;
    if (separator != nullptr) *separator = scope != nullptr ? "::" : "";
    return scope != nullptr ? scope->name->c_str() : "";
}

const char* zend_get_executed_filename() {
    const Frame* frame = visible_user_frame();
    return frame != nullptr ? frame->file().c_str() : "[no active file]";
}

uint zend_get_executed_lineno() {
    return current_location().line;
}

int php_write(const void* bytes, size_t size) {
    attempt([&] { echo({static_cast<const char*>(bytes), size}); });
    return static_cast<int>(size);
}

int php_printf(const char* format, ...) {
    CALF_FORMATTED_TEXT(text);
    return php_write(text.data(), text.size());
}

int vspprintf(char** result, size_t limit, const char* format, va_list arguments) {
    const std::string text = format_text(format, arguments);
    const size_t length = limit != 0 ? std::min(limit, text.size()) : text.size();
    *result = estrndup(text.data(), length);
    return static_cast<int>(length);
}

int spprintf(char** result, size_t limit, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vspprintf(result, limit, format, arguments);
    va_end(arguments);
    return length;
}

int slprintf(char* buffer, size_t size, const char* format, ...) {
    if (size == 0) return 0;
    CALF_FORMATTED_TEXT(text);
    const size_t length = text.copy(buffer, size - 1);
    buffer[length] = '\0';
    return static_cast<int>(length);
}
