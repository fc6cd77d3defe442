#include <array>

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/calls/callbacks.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

enum Option : int64_t { kActive = 1, kCallback, kBail, kWarning, kException };

constexpr std::array kSettingOfOption = {
    "", "assert.active", "assert.callback", "assert.bail", "assert.warning", "assert.exception",
};

// assert_options() can set any callable, and the setting only a name.
struct AssertionCallback {
    Value value;
};

bool is_on(Option option) {
    return runtime().settings.get_bool(kSettingOfOption[option]);
}

Value current_callback() {
    const std::string name = *runtime().settings.get(kSettingOfOption[kCallback]);
    return name.empty() ? runtime().state<AssertionCallback>().value : Value(name);
}

void notify_callback(const Value& description) {
    const Value callback = current_callback();
    if (callback.is_null()) return;
    const SourceLocation location = current_location();
    std::array<Value, 4> arguments{location.file, location.line, nullptr, description};
    try {
        require_callback(callback).call(std::span(arguments).first(description.is_set() ? 4 : 3));
    } catch (const Unwind&) {
        // What the callback throws stays pending, to become the AssertionError's previous exception.
        if (core().unwinding != Unwinding::Exception || !is_on(kException)) throw;
    }
}

void report_failure(const Value& description) {
    notify_callback(description);
    if (is_on(kException)) {
        throw_new("AssertionError", description.is_set() ? description.as_string().view() : "", 1);
    }
    if (is_on(kWarning)) {
        function_warning("{} failed",
                         description.is_set() ? description.as_string().view() : "Assertion failed");
    }
}

bool check_assertion(const Value& assertion, const Value& description) {
    if (to_bool(assertion) || !is_on(kActive)) return true;
    if (description.is_object()) throw_object(description.as_object());
    try {
        report_failure(description);
    } catch (const Unwind&) {
        if (!is_on(kBail) || core().unwinding != Unwinding::Exception) throw;
        display_uncaught(*take_pending_exception());
    }
    if (is_on(kBail)) raise_exit(runtime().exit_status);
    return false;
}

Value assert_options(int64_t option, const Value& value) {
    if (option < kActive || option > kException)
        throw_argument_value_error(1, "must be an ASSERT_* constant");
    if (option == kCallback) {
        Value old_callback = current_callback();
        if (!value.is_undef()) {
            runtime().state<AssertionCallback>().value = value;
            runtime().settings.set_from_script(kSettingOfOption[kCallback], "");
        }
        return old_callback;
    }
    const bool was_on = is_on(static_cast<Option>(option));
    if (!value.is_undef()) runtime().settings.set_from_script(kSettingOfOption[option], *to_string(value));
    return was_on ? 1 : 0;
}

constexpr Builtin kAssertionsFunctions[] = {
    builtin<check_assertion>("assert(mixed $assertion, Throwable|string|null $description = null): bool"),
    builtin<assert_options>(
        "assert_options(int $option, mixed $value = UNKNOWN): mixed #[Deprecated(since: '8.3')]"),
};

constexpr std::string_view kOptionAttributes =
    "#[Deprecated(since: '8.3', message: 'as assert_options() is deprecated')]";

constexpr BuiltinConstant kAssertionsConstants[] = {
    {"ASSERT_ACTIVE", int64_t{kActive}, kOptionAttributes},
    {"ASSERT_CALLBACK", int64_t{kCallback}, kOptionAttributes},
    {"ASSERT_BAIL", int64_t{kBail}, kOptionAttributes},
    {"ASSERT_WARNING", int64_t{kWarning}, kOptionAttributes},
    {"ASSERT_EXCEPTION", int64_t{kException}, kOptionAttributes},
};

} // namespace

void add_assertion_functions(Library& library) {
    library.add("core", kAssertionsFunctions);
    library.add(kAssertionsConstants);
}

} // namespace calf
