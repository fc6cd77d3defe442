// Declaring things by name, looking up constants, and including code.

#include "runtime/binding/constants.h"
#include "runtime/binding/function_table.h"
#include "runtime/calls/closure.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/deprecations.h"
#include "runtime/collector/collector.h"
#include "runtime/errors/missing.h"
#include "runtime/loading/includes.h"
#include "runtime/model/symbol_table.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "vm/frames.h"
#include "vm/general/handlers.h"
#include "vm/site_caches.h"

namespace calf::general {
namespace {

const Unit& unit_of(const Step& step) {
    return *step.frame.function->declaration.unit;
}

ObjectRef make_closure(Step& step) {
    poll_collector();
    const Function*& function = step.op.cache.function;
    if (function == nullptr) {
        function = &runtime().functions->in_scope(*unit_of(step).functions[step.op.extended], step.scope());
    }
    return Closure::make(*function, step.frame.this_object(), step.frame.called_class());
}

std::string_view keyword_of(OperandKind kind) {
    return kind == OperandKind::Self ? "self" : kind == OperandKind::Parent ? "parent" : "static";
}

} // namespace

void declare(Step& step) {
    switch (step.op.opcode) {
    case Opcode::DECLARE_FUNCTION:
        runtime().functions->declare(*unit_of(step).functions[step.op.extended]);
        break;
    case Opcode::DECLARE_LAMBDA_FUNCTION:
        step.set_result(make_closure(step));
        break;
    case Opcode::DECLARE_CONST:
        define_constant(
            step.raw(1).as_string(), std::move(step.read(2)),
            step.op.extended != 0 ? unit_of(step).annotations[step.op.extended - 1].get() : nullptr);
        break;
    default:
        step.set_result(declare_class(*unit_of(step).classes[step.op.extended]).name);
    }
}

void fetch_constant(Step& step) {
    const GlobalConstant* constant = find_global_constant(step.raw(1).as_string());
    if (constant == nullptr && step.has(2)) constant = find_global_constant(step.raw(2).as_string());
    if (constant == nullptr) {
        note_missing(Missing::Constant, step.raw(1).as_string());
        throw_error("Undefined constant \"{}\"", step.raw(1).as_string());
    }
    if (is_deprecated(constant->annotations)) {
        warn_of_deprecated_constant(*constant);
    } else {
        step.op.cache.constant = &constant->value;
    }
    step.set_result(constant->value);
}

void fetch_class_constant(Step& step) {
    const Class& cls = step.class_operand(1);
    const Value name = step.read(2); // A warning's handler could change its variable.
    if (!name.is_string())
        throw_type_error("Cannot use value of type {} as class constant name", type_name(name));
    const bool is_written_out = step.kind(2) == OperandKind::Const;
    if (!is_written_out && equals_ignoring_case(name.as_string(), "class")) return step.set_result(cls.name);
    const Value& constant = class_constant(cls, name.as_string(), step.scope());
    const bool warns = is_deprecated((*cls.constants.find(name.as_string()))->declaration->annotations);
    if (is_written_out && !warns) remember(step.op, site(cls, &constant));
    step.set_result(constant);
}

void fetch_class_name(Step& step) {
    const OperandKind kind = step.kind(1);
    if (kind < OperandKind::Self) {
        const Value& object = step.read(1);
        if (!object.is_object()) throw_type_error("Cannot use \"::class\" on {}", value_name(object));
        step.set_result(object.as_object().cls().name);
    } else if (step.scope() == nullptr) {
        const bool is_constant_expression = step.op.extended != 0;
        if (!step.op.has(kQuiet)) {
            throw_error("Cannot use \"{}\" {}", keyword_of(kind),
                        is_constant_expression ? "when no class scope is active" : "in the global scope");
        }
        step.set_result(String::empty());
    } else if (kind == OperandKind::Parent && step.scope()->parent == nullptr) {
        throw_error("Cannot use \"parent\" when current class scope has no parent");
    } else {
        step.set_result(step.class_operand(1).name);
    }
}

// The included code shares this frame's variables, class and $this.
void include(Step& step) {
    Inclusion inclusion = load_inclusion(static_cast<IncludeKind>(step.op.extended), step.read_string(1));
    if (!inclusion.unit) {
        step.set_result(std::move(inclusion.result));
        return;
    }
    step.release_operands();
    const Callable script = script_within(&step.frame, *inclusion.unit);
    auto& frame = *reinterpret_cast<Frame*>(machine().stack_top());
    step.continue_at(enter_script(frame, script, &SymbolTable::of(step.frame), 0));
}

} // namespace calf::general
