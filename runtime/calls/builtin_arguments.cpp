#include "runtime/calls/builtin_arguments.h"

#include <string>

#include "runtime/binding/builtin.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/type_checks.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

void check_count(const Frame& frame) {
    const Function& function = *frame.function;
    const uint32_t given = frame.argument_count;
    const uint32_t least = function.declaration.required_count;
    const uint32_t most = function.declaration.is_variadic() ? UINT32_MAX : function.parameter_count;
    if (given >= least && given <= most) return;

    const uint32_t expected = given < least ? least : most;
    const std::string_view bound = least == most ? "exactly" : given < least ? "at least" : "at most";
    throw_new("ArgumentCountError",
              fmt::format("{}() expects {} {} argument{}, {} given", function.display_name(), bound, expected,
                          expected == 1 ? "" : "s", given));
}

void check_names(const Frame& frame) {
    if (frame.surplus_arguments() == nullptr) return;
    if ((frame.function->declaration.traits & kTakesNamedVariadics) != 0) return;
    throw_new("ArgumentCountError",
              fmt::format("{}() does not accept unknown named parameters", frame.function->display_name()));
}

// Null still passes for a scalar, with a deprecation.
bool coerce_null(Value& argument, const TypeDeclaration& type, uint32_t position) {
    if ((type.mask & may_be::kScalar) == 0) return false;
    const Function& function = *core().frame->function;
    const bool is_named = position < function.parameter_count;
    const std::string name = is_named ? fmt::format(" (${})", *function.parameter_at(position)->name) : "";
    deprecated("{}(): Passing null to parameter #{}{} of type {} is deprecated", function.display_name(),
               position + 1, name, type.to_string());
    check_pending();
    if ((type.mask & may_be::kInt) != 0) {
        argument = 0;
    } else if ((type.mask & may_be::kFloat) != 0) {
        argument = 0.0;
    } else if ((type.mask & may_be::kString) != 0) {
        argument = String::empty();
    } else {
        argument = false;
    }
    return true;
}

[[noreturn]] void refuse(const Value& argument, const TypeDeclaration& type, uint32_t position) {
    std::string expected = type.to_string();
    if (expected == "object|array") expected = "array"; // PHP does not advertise that objects work there.
    throw_argument_type_error(position + 1, "must be of type {}, {} given", expected, value_name(argument));
}

// Returns whether PHP code may have run.
bool check_argument(Frame& frame, uint32_t position) {
    const Parameter& parameter = *frame.function->parameter_at(position);
    const TypeDeclaration& type = parameter.type;
    Value& argument = frame.slots()[position];
    // A parameter that names skipped holds its default, whatever its type.
    const bool is_default = argument.is_undef() || (parameter.by_reference && argument.is_null());
    if (is_default || (type.plain_mask() & mask_of(argument.deref().type())) != 0) return false;

    if ((type.mask & may_be::kCallable) != 0) {
        if (!is_callable(argument)) binding::callable_argument(frame, position);
        return true;
    }
    if (matches_type(argument.deref(), type, {frame.function->scope, frame.called_class()})) return false;
    if (parameter.by_reference) refuse(argument.deref(), type, position);

    const bool strict = caller_is_strict();
    if (argument.is_null() ? !strict && coerce_null(argument, type, position)
                           : coerce_scalar(argument, type.mask, strict)) {
        return true;
    }
    refuse(argument, type, position);
}

// PHP code that ran for a later argument may have changed what a reference holds.
void check_references_again(Frame& frame) {
    if (frame.function->reference_mask == 0) return;
    for (uint32_t position = 0; position < frame.argument_count; ++position) {
        if (frame.function->takes_by_reference(position)) check_argument(frame, position);
    }
}

} // namespace

void check_builtin_arguments(Frame& frame) {
    check_count(frame);
    if ((frame.function->declaration.traits & kChecksOwnTypes) != 0) return;
    bool may_have_run_code = false;
    for (uint32_t position = 0; position < frame.argument_count; ++position) {
        may_have_run_code |= check_argument(frame, position);
    }
    if (may_have_run_code) check_references_again(frame);
    check_names(frame);
}

Callable binding::callable_argument(Frame& frame, uint32_t position) {
    std::string why;
    std::optional<Callable> callable = resolve_callable(frame.slots()[position], &why);
    check_pending();
    if (callable) {
        if (!frame.slots()[position].is_object()) check_references_again(frame);
        return std::move(*callable);
    }
    const bool is_nullable = frame.function->parameter_at(position)->type.allows_null();
    throw_argument_type_error(position + 1, "must be a valid callback{}, {}", is_nullable ? " or null" : "",
                              why);
}

} // namespace calf
