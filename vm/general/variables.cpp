#include "runtime/calls/closure.h"
#include "runtime/classes/initialization.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "runtime/operations/conversions.h"
#include "vm/frames.h"
#include "vm/general/handlers.h"
#include "vm/truth.h"

namespace calf::general {
namespace {

SymbolTable& symbols_for(Step& step) {
    return step.op.has(kGlobal) ? *runtime().globals : SymbolTable::of(step.frame);
}

bool names_this(const Step& step, const String& name) {
    return !step.op.has(kGlobal) && name.view() == "this";
}

void warn_undefined_name(const Step& step, const String& name) {
    warning("Undefined {}variable ${}", step.op.has(kGlobal) ? "global " : "", name);
}

void read_by_name(Step& step, const String& name) {
    const Value* value = symbols_for(step).find(name);
    if (value == nullptr && names_this(step, name) && step.frame.self.is_object()) value = &step.frame.self;
    if (value != nullptr) {
        step.set_result(value->deref());
    } else if (step.op.opcode == Opcode::FETCH_R) {
        warn_undefined_name(step, name);
    }
}

void fetch_place_by_name(Step& step, const String& name) {
    if (name.view() == "this") {
        if (step.op.opcode == Opcode::FETCH_UNSET) throw_error("Cannot unset $this");
        throw_error("Cannot re-assign $this");
    }
    if (symbols_for(step).find(name) == nullptr && step.op.opcode != Opcode::FETCH_W) {
        if (step.op.opcode == Opcode::FETCH_UNSET) return;
        warn_undefined_name(step, name);
        check_pending();
    }
    Value& place = symbols_for(step).lvalue(name);
    if (place.is_undef()) place = nullptr;
    step.set_result(Value::indirect(&place));
}

} // namespace

void assign(Step& step) {
    Value& value = step.read(2);
    step.set_result(assign_to(step.place(1), std::move(value), step.is_strict()));
}

void assign_reference(Step& step) {
    if (step.kind(1) == OperandKind::Temporary && !step.held(1).is_indirect()) {
        throw_error("Cannot assign by reference to an array dimension of an object");
    }
    if (step.op.has(kFromCall) && step.held(1).is_indirect() && !step.place(2).is_reference()) {
        step.held(1) = step.place(1).make_reference(); // The handler of the notice could move the place.
    }
    Ref<Reference> source = reference_source(step, 2);
    if (!source) {
        assign(step);
        return;
    }
    step.place(1) = source; // A destructor may run here, and assign through the new reference.
    step.set_result(step.op.has(kByReference) ? Value(*source) : source->value);
}

void update_variable(Step& step) {
    const bool is_compound = step.op.opcode == Opcode::ASSIGN_OP;
    const Update update{is_compound ? static_cast<Opcode>(step.op.extended) : step.op.opcode,
                        is_compound ? &step.read(2) : nullptr};
    Value& place = step.place(1);
    if (place.is_undef()) {
        step.warn_undefined(1);
        place = nullptr; // Whatever the handler has put there.
    }
    const bool is_append = update.operation == Opcode::CONCAT;
    if (is_append && &place == &step.raw(2) && !place.is_string() && !place.is_reference()) {
        const String& text = step.read_string(2); // PHP converts it only once, unless it is a reference.
        step.set_result(assign_to(place, String::concat(text, text), step.is_strict()));
        return;
    }
    step.set_result(update_place(step, place, nullptr, convert_operand(step, 2, place, update.operation)));
}

void make_reference(Step& step) {
    step.set_result(step.place(1).make_reference());
}

void fetch_variable(Step& step) {
    if (step.op.opcode == Opcode::FETCH_GLOBALS) {
        step.set_result(runtime().globals->to_array());
    } else if (step.op.opcode == Opcode::FETCH_R || step.op.opcode == Opcode::FETCH_IS) {
        read_by_name(step, step.read_string(1));
    } else {
        fetch_place_by_name(step, step.read_string(1));
    }
}

void unset_variable(Step& step) {
    Value* variable =
        step.op.opcode == Opcode::UNSET_CV ? &step.raw(1) : symbols_for(step).find(step.read_string(1));
    if (variable != nullptr) *variable = Value::undef();
}

void isset_variable(Step& step) {
    if (step.op.opcode == Opcode::ISSET_ISEMPTY_CV) {
        step.set_result(test_presence(step.op, &step.read_quietly(1)));
        return;
    }
    const StringRef name = to_string(step.read_quietly(1));
    step.set_result(test_presence(step.op, symbols_for(step).find(*name)));
}

void bind_lexical(Step& step) {
    Value& captured = step.raw(1).as_object().native<Closure>().variables[step.op.extended];
    if (step.op.opcode == Opcode::BIND_LEXICAL_REF) {
        captured = step.place(2).make_reference();
    } else if (!step.op.has(kQuiet) || !step.raw(2).is_undef()) {
        captured = step.read(2);
    }
}

void bind_static(Step& step) {
    const uint32_t index = step.op.extended;
    if (step.op.opcode == Opcode::BIND_CAPTURED) {
        step.raw(1) = statics_of(step.frame)[index];
        return;
    }
    if (step.op.opcode == Opcode::INIT_STATIC) {
        Value& initial = step.read(1);
        if (statics_of(step.frame)[index].is_undef()) statics_of(step.frame)[index] = std::move(initial);
        return;
    }
    Value& kept = statics_of(step.frame)[index];
    if (kept.is_undef()) kept = step.frame.function->declaration.statics[index].initial;
    step.raw(1) = kept.make_reference();
}

void bind_global(Step& step) {
    const Ref<Reference> global = runtime().globals->lvalue(step.read_string(2)).make_reference();
    step.place(1) = global;
}

} // namespace calf::general
