#include "runtime/classes/class_table.h"
#include "runtime/diagnostics/trace_text.h"
#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"
#include "vm/fibers/fiber.h"
#include "vm/general/handlers.h"
#include "vm/generators/generator.h"
#include "vm/machine.h"

namespace calf::general {
namespace {

// Goes to the unwinder with no C++ exception.
void throw_in_place(Step& step, ObjectRef exception) {
    set_pending_exception(std::move(exception));
    step.continue_at(&kUnwind);
}

// Of anything else, such as what a reference holds, PHP gives only the type.
bool is_shown_when_unmatched(const Value& subject) {
    const Settings& settings = runtime().settings;
    if (settings.exception_ignore_args) return false;
    if (subject.is_string()) return settings.get_int("zend.exception_string_param_max_len") > 0;
    return subject.type() < Type::String ||
           (subject.is_object() && subject.as_object().cls().kind == ClassKind::Enum);
}

void leave_finally(Step& step) {
    Value& state = step.raw(1);
    if (state.aux == kRethrow) {
        throw_in_place(step, state.take<Object>());
    } else if (state.aux == kCloseGenerator) {
        step.continue_at(Generator::running_in(step.frame)->continue_closing());
    } else {
        step.continue_at(step.op.at(step.op.cache.targets[state.aux]));
    }
}

} // namespace

void branch(Step& step) {
    using enum Opcode;
    const Opcode opcode = step.op.opcode;
    Value& value = opcode == COALESCE ? step.read_container_quietly() : step.read(1);
    const bool truth = opcode == COALESCE ? value.is_set() : to_bool(value);
    if (truth == (opcode == JMPZ || opcode == JMPZ_EX)) return;
    step.set_result(opcode == COALESCE || opcode == JMP_SET ? std::move(value) : Value(truth));
    step.jump();
}

void jump_if_null(Step& step) {
    if (step.raw(1).deref().is_set()) return;
    step.consume(1);
    if (!step.op.has(kQuiet) || step.kind(1) == OperandKind::This) step.read(1);
    step.set_result(step.raw(2));
    step.jump();
}

// MATCH comes here only for an undefined variable.
void match(Step& step) {
    if (step.op.opcode == Opcode::MATCH) {
        step.read(1);
        step.jump();
        return;
    }
    const bool shows_value = is_shown_when_unmatched(step.raw(1));
    const Value& subject = step.read_quietly(1);
    set_pending_error("UnhandledMatchError",
                      shows_value ? "Unhandled match case " + describe_scalar(subject)
                                  : fmt::format("Unhandled match case of type {}", type_name(subject)));
}

void throw_exception(Step& step) {
    Value& thrown = step.read(1);
    check_pending();
    if (!thrown.is_object()) throw_error("Can only throw objects");
    if (!thrown.as_object().cls().is_throwable && !Fiber::is_unwinding_with(thrown.as_object()))
        throw_error("Cannot throw objects that do not implement Throwable");
    throw_in_place(step, thrown.take<Object>());
}

void catch_exception(Step& step) {
    const Class*& caught = step.op.cache.cls;
    if (caught == nullptr) caught = find_class(step.raw(2).as_string());
    if (caught == nullptr || !step.raw(1).as_object().cls().is_subtype_of(*caught)) {
        step.jump();
        return;
    }
    step.consume(1);
    if (step.has(3)) assign_to(step.raw(3), std::move(step.held(1)), true);
}

void finally(Step& step) {
    if (step.op.opcode == Opcode::FAST_RET) {
        leave_finally(step);
    } else if (step.op.opcode == Opcode::FAST_RESUME) {
        step.set_result(std::move(step.held(1)));
    } else {
        // A pending reference stays one.
        step.set_result(std::move(step.kind(1) == OperandKind::Temporary ? step.held(1) : step.read(1)));
        slot_at(&step.frame, step.op.result).aux = step.op.extended;
        step.jump();
    }
}

} // namespace calf::general
