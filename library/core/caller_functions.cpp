// The functions that look at the calls in progress.
#include <algorithm>
#include <functional>

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/diagnostics/trace_text.h"
#include "runtime/model/symbol_table.h"
#include "runtime/output/output.h"
#include "runtime/traces/traces.h"

namespace calf {
namespace {

constexpr int64_t kProvideObject = 1;
constexpr int64_t kIgnoreArguments = 2;

const Frame& calling_function(Caller caller, std::string_view complaint) {
    if (caller.frame == nullptr || caller.frame->is_script()) {
        throw_error("{}() {}", running_function_name(), complaint);
    }
    return *caller.frame;
}

int64_t func_num_args(Caller caller) {
    return calling_function(caller, "must be called from a function context").argument_count;
}

ArrayRef func_get_args(Caller caller) {
    ArrayRef passed = calling_function(caller, "cannot be called from the global scope").arguments();
    if (passed->is_dense() && !passed->may_hold_reference()) return passed;
    ArrayRef values = Array::make(passed->size());
    for (const auto [key, value] : *passed) {
        if (key.is_int()) values->append(value.deref());
    }
    return values;
}

Value func_get_arg(Caller caller, int64_t position) {
    if (position < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    const ArrayRef values = func_get_args(caller);
    const Value* value = values->find(position);
    if (value == nullptr) {
        throw_argument_value_error(
            1, "must be less than the number of the arguments passed to the currently executed function");
    }
    return *value;
}

ArrayRef get_defined_vars(Caller caller) {
    return caller.frame != nullptr ? SymbolTable::of(*caller.frame).to_array() : Array::empty();
}

ArrayRef debug_backtrace(int64_t options, int64_t limit) {
    return capture_trace({.with_arguments = (options & kIgnoreArguments) == 0,
                          .with_objects = (options & kProvideObject) != 0,
                          .skips_running_frame = true,
                          .limit = limit});
}

void debug_print_backtrace(int64_t options, int64_t limit) {
    echo(format_trace(*debug_backtrace(options, limit), false));
}

// A trace shows one of these for an argument that #[SensitiveParameter] marks.
void wrap_sensitive_value(This self, const Value& value) {
    Value& slot = self.object.slots()[0];
    if (!slot.is_undef()) throw_error("Cannot modify readonly property SensitiveParameterValue::$value");
    slot = value;
}

Value unwrap_sensitive_value(This self) {
    const Value& slot = self.object.slots()[0];
    return slot.is_undef() ? Value() : slot;
}

class SensitiveValue : public NativeState {
public:
    ArrayRef debug_properties() override { return Array::empty(); }
    ArrayRef cast_properties() override { return Array::empty(); }
};

constexpr Builtin kSensitiveValueMethods[] = {
    builtin<wrap_sensitive_value>("__construct(mixed $value)"),
    builtin<unwrap_sensitive_value>("getValue(): mixed"),
    builtin<Array::empty>("__debugInfo(): array"),
};

constexpr BuiltinClass kCallerClasses[] = {
    {.header = "final class SensitiveParameterValue",
     .members = "private readonly mixed $value;",
     .methods = kSensitiveValueMethods,
     .native = &kLayoutOf<SensitiveValue>,
     .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable},
};

constexpr Builtin kCallerFunctions[] = {
    builtin<func_num_args>("func_num_args(): int", kOpcodeInPhp),
    builtin<func_get_arg>("func_get_arg(int $position): mixed"),
    builtin<func_get_args>("func_get_args(): array", kOpcodeInPhp),
    builtin<get_defined_vars>("get_defined_vars(): array"),
    builtin<debug_backtrace>(
        "debug_backtrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT, int $limit = 0): array"),
    builtin<debug_print_backtrace>("debug_print_backtrace(int $options = 0, int $limit = 0): void"),
};

constexpr BuiltinConstant kCallerConstants[] = {
    {"DEBUG_BACKTRACE_PROVIDE_OBJECT", kProvideObject},
    {"DEBUG_BACKTRACE_IGNORE_ARGS", kIgnoreArguments},
};

} // namespace

void add_caller_functions(Library& library) {
    library.add("core", kCallerFunctions);
    library.add(kCallerClasses);
    library.add(kCallerConstants);
}

} // namespace calf
