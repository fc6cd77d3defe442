#include "runtime/calls/builtin_arguments.h"

#include <string>

#include "runtime/binding/builtin.h"
#include "runtime/calls/closure.h"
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
    if (frame.named_arguments() == nullptr) return;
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

enum class Verdict : uint8_t { Passed, MayHaveRunCode, Refused };

Verdict refuse(const Value& argument, const TypeDeclaration& type, uint32_t position) {
    if (is_unwinding()) return Verdict::Refused;
    std::string expected = type.to_string();
    if (expected == "object|array") expected = "array"; // PHP does not advertise that objects work there.
    set_pending_error(
        "TypeError", fmt::format("{} must be of type {}, {} given", describe_argument(position + 1), expected,
                                 value_name(argument)));
    return Verdict::Refused;
}

Verdict check_argument(Frame& frame, uint32_t position) {
    const Parameter& parameter = *frame.function->parameter_at(position);
    const TypeDeclaration& type = parameter.type;
    Value& argument = frame.slots()[position];
    // A parameter that names skipped holds its default, whatever its type.
    const bool is_default = argument.is_undef() || (parameter.by_reference && argument.is_null());
    if (is_default || (type.plain_mask() & mask_of(argument.deref().type())) != 0) return Verdict::Passed;

    if ((type.mask & may_be::kCallable) != 0) {
        if (!is_callable(argument)) binding::callable_argument(frame, position);
        return Verdict::MayHaveRunCode;
    }
    if (matches_type(argument.deref(), type, {frame.function->scope, frame.called_class()}))
        return Verdict::Passed;
    if (parameter.by_reference) return refuse(argument.deref(), type, position);

    const bool strict = caller_is_strict();
    const bool is_coerced = argument.is_null() ? !strict && coerce_null(argument, type, position)
                                               : coerce_scalar(argument, type.mask, strict);
    return is_coerced ? Verdict::MayHaveRunCode : refuse(argument, type, position);
}

// PHP code that ran for a later argument may have changed what a reference holds.
void check_references_again(Frame& frame) {
    if (frame.function->reference_mask == 0) return;
    for (uint32_t position = 0; position < frame.argument_count; ++position) {
        if (frame.function->takes_by_reference(position) &&
            check_argument(frame, position) == Verdict::Refused)
            throw Unwind{};
    }
}

} // namespace

bool check_builtin_arguments(Frame& frame) {
    check_count(frame);
    if ((frame.function->declaration.traits & kChecksOwnTypes) != 0) return true;
    bool may_have_run_code = false;
    for (uint32_t position = 0; position < frame.argument_count; ++position) {
        const Verdict verdict = check_argument(frame, position);
        if (verdict == Verdict::Refused) return false;
        may_have_run_code |= verdict == Verdict::MayHaveRunCode;
    }
    if (may_have_run_code) check_references_again(frame);
    check_names(frame);
    return true;
}

Callable binding::callable_argument(Frame& frame, uint32_t position) {
    const Value& argument = frame.slots()[position];
    if (Closure* closure = argument.is_object() ? Closure::of(argument.as_object()) : nullptr) {
        check_pending();
        return closure->callable();
    }
    std::string why;
    std::optional<Callable> callable = resolve_callable(argument, &why);
    check_pending();
    if (callable) {
        if (!argument.is_object()) check_references_again(frame);
        return std::move(*callable);
    }
    const bool is_nullable = frame.function->parameter_at(position)->type.allows_null();
    throw_argument_type_error(position + 1, "must be a valid callback{}, {}", is_nullable ? " or null" : "",
                              why);
}

} // namespace calf
