// The two ends of a function: receiving its arguments, and returning.

#include "runtime/classes/type_checks.h"
#include "runtime/operations/conversions.h"
#include "vm/arguments.h"
#include "vm/frames.h"
#include "vm/general/handlers.h"
#include "vm/site_caches.h"

namespace calf::general {
namespace {

const Frame* user_caller(const Frame& frame) {
    return frame.caller != nullptr && frame.caller->is_user_code() ? frame.caller : nullptr;
}

// A typed reference's value cannot be coerced, since its properties would see that.
bool conform(Step& step, Value& holder, const TypeDeclaration& type, bool strict_types) {
    Value& value = holder.deref();
    if (!type.is_declared()) return true;
    if (matches_type(value, type, {step.scope(), step.frame.called_class()})) {
        if (value.is_object()) remember(step.op, site(value.as_object().cls(), nullptr));
        return true;
    }
    if (holder.is_reference() && holder.as_reference().is_typed()) return false;
    return coerce_scalar(value, type.mask, strict_types);
}

// False if a TypeError is pending.
bool check_argument(Step& step, Value& argument, uint32_t position) {
    const Function& function = *step.frame.function;
    const TypeDeclaration& type = function.parameter_at(position)->type;
    const Frame* caller = user_caller(step.frame);
    if (conform(step, argument, type, caller != nullptr && caller->function->declaration.strict_types))
        return true;

    std::string message =
        fmt::format("{} must be of type {}, {} given", describe_parameter(function, position),
                    type.to_string(step.scope()), value_name(argument));
    if (caller != nullptr)
        message += fmt::format(", called in {} on line {}", caller->file(), caller->line());
    set_pending_error("TypeError", message);
    return false;
}

std::string describe_missing_argument(const Frame& frame, uint32_t position) {
    const Function& function = *frame.function;
    if (position < frame.argument_count) return describe_parameter(function, position) + " not passed";
    const uint32_t required = function.declaration.required_count;
    const Frame* caller = user_caller(frame);
    const std::string where =
        caller != nullptr ? fmt::format(" in {} on line {}", caller->file(), caller->line()) : "";
    return fmt::format("Too few arguments to function {}(), {} passed{} and {} {} expected",
                       function.display_name(), frame.argument_count, where,
                       required == function.parameter_count ? "exactly" : "at least", required);
}

void refuse_result(const Frame& frame, std::string_view returned) {
    const Function& function = *frame.function;
    std::string expected = function.declaration.return_type.to_string(function.scope);
    const size_t keyword = expected.rfind("static");
    if ((function.declaration.return_type.mask & may_be::kStatic) != 0 && frame.called_class() != nullptr) {
        expected.replace(keyword, std::string_view("static").size(), frame.called_class()->display_name());
    }
    set_pending_error("TypeError", fmt::format("{}(): Return value must be of type {}, {} returned",
                                               function.display_name(), expected, returned));
}

Value take_returned_reference(Step& step) {
    if (step.op.has(kNotAPlace) || (step.op.has(kFromCall) && !step.place(1).is_reference())) {
        Value& value = step.read(1);
        notice("Only variable references should be returned by reference");
        return Reference::make(std::move(value));
    }
    return step.place(1).make_reference();
}

} // namespace

void receive(Step& step) {
    Value& parameter = step.raw(1);
    const auto position = static_cast<uint32_t>(&parameter - step.frame.slots());
    if (parameter.is_undef()) {
        set_pending_error("ArgumentCountError", describe_missing_argument(step.frame, position));
    } else {
        check_argument(step, parameter, position);
    }
}

void receive_variadic(Step& step) {
    Frame& frame = step.frame;
    uint32_t position = frame.function->parameter_count;
    ArrayRef arguments = Array::make(frame.surplus_arguments().size());
    for (Value& argument : frame.surplus_arguments()) {
        if (!check_argument(step, argument, position++)) return;
        arguments->append(argument);
    }
    // Every named argument is counted as the one after the last positional.
    for (uint32_t index = 0; frame.named_arguments() != nullptr && index < frame.named_arguments()->size();
         ++index) {
        Value argument = frame.named_arguments()->value_at(index);
        if (!check_argument(step, argument, position)) return;
        Array& named = Array::separate(frame.extras->arguments);
        named.set(named.key_at(index), argument);
        arguments->set(named.key_at(index), std::move(argument));
    }
    step.raw(1) = std::move(arguments);
}

void verify_return_type(Step& step) {
    const FunctionDeclaration& declaration = step.frame.function->declaration;
    if (!step.has(1) && (declaration.return_type.mask & may_be::kNever) != 0) {
        throw_type_error("{}(): never-returning {} must not implicitly return",
                         step.frame.function->display_name(),
                         step.scope() != nullptr ? "method" : "function");
    }
    if (!step.has(1)) return refuse_result(step.frame, "none");

    Value& slot = step.raw(1).is_indirect() ? *step.raw(1).as_indirect() : step.raw(1);
    Value returned = declaration.returns_reference && slot.is_reference() ? slot : step.read(1);
    check_pending();
    const Type type_before = returned.type();
    bool conforms = false;
    try {
        conforms = conform(step, returned, declaration.return_type, step.is_strict());
    } catch (const Unwind&) {
        // If the conversion throws, PHP's TypeError goes on top.
        if (core().unwinding != Unwinding::Exception) throw;
    }
    if (!conforms) return refuse_result(step.frame, value_name(returned));
    if (returned.type() != type_before) slot = std::move(returned);
}

void return_value(Step& step) {
    Value result = step.op.opcode == Opcode::RETURN ? std::move(step.read(1)) : take_returned_reference(step);
    step.release_operands();
    step.continue_at(return_from(step.frame, std::move(result)));
}

} // namespace calf::general
