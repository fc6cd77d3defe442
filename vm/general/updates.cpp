#include "runtime/classes/type_checks.h"
#include "runtime/operations/operators.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

bool is_increment(Opcode step) {
    return step == Opcode::PRE_INC || step == Opcode::POST_INC;
}

void refuse_overflow(const Property& property, Opcode step, bool through_reference) {
    if ((property.type.mask & may_be::kFloat) != 0) return;
    throw_type_error("Cannot {} {}property {}::${} of type {} past its {} value",
                     is_increment(step) ? "increment" : "decrement",
                     through_reference ? "a reference held by " : "", property.owner->display_name(),
                     *property.name, property.type.to_string(), is_increment(step) ? "maximal" : "minimal");
}

// PHP coerces the missing result of a failed `op=` to a declared number type, and stores it.
bool store_missing_result(Value& target, const Property& property) {
    if ((property.type.mask & (may_be::kInt | may_be::kFloat)) == 0) return false;
    target = (property.type.mask & may_be::kInt) != 0 ? Value(0) : Value(0.0);
    return true;
}

// The property whose type decides what a failed update stores, if one alone does.
const Property* deciding_property(const Ref<Reference>& reference, const Property* typed) {
    if (!reference || !reference->is_typed()) return typed;
    const Property* first = reference->type_sources->front();
    for (const Property* source : *reference->type_sources) {
        if (source->type.mask != first->type.mask) return nullptr;
    }
    return first;
}

// A reference whose type has no use for the missing result adds an error of its own.
void settle_failed_update(Step& step, Value& target, const Ref<Reference>& reference, const Property* typed) {
    const Property* property = deciding_property(reference, typed);
    if (property == nullptr || (!step.is_strict() && store_missing_result(target, *property))) return;
    if (!reference || core().unwinding != Unwinding::Exception) return;
    throw_type_error("Cannot assign null to reference held by property {}::${} of type {}",
                     property->owner->display_name(), *property->name, property->type.to_string());
}

} // namespace

bool is_quiet(const Value& target, Update update) {
    if (update.operand == nullptr || target.type() != update.operand->type()) return false;
    return (update.operation == Opcode::CONCAT && target.is_string()) ||
           (update.operation == Opcode::ADD && target.is_array());
}

Update convert_operand(Step& step, int number, const Value& target, Opcode operation) {
    if (!step.has(number)) return {operation, nullptr};
    // With two strings, the append is done in place.
    if (operation == Opcode::CONCAT && target.deref().is_string()) step.read_string(number);
    return {operation, &step.read(number)};
}

Value update_value(Value& value, Update update) {
    if (update.operand != nullptr) {
        apply_compound(update.operation, value, *update.operand);
        return value;
    }
    const Value before = value;
    if (is_increment(update.operation)) {
        increment(value);
    } else {
        decrement(value);
    }
    return update.operation == Opcode::PRE_INC || update.operation == Opcode::PRE_DEC ? value : before;
}

Value update_place(Step& step, Value& place, const Property* typed, Update update) {
    place.leave_shared_box();
    const Ref<Reference> reference =
        Ref<Reference>::share(place.is_reference() ? &place.as_reference() : nullptr);
    Value& target = place.deref();
    if (is_quiet(target, update)) return update_value(target, update);

    Value updated = target;
    Value result;
    try {
        result = update_value(updated, update);
    } catch (const Unwind&) {
        const bool is_append = update.operation == Opcode::CONCAT && target.is_string();
        if (update.operand != nullptr && !is_append) settle_failed_update(step, target, reference, typed);
        throw;
    }
    // A step that leaves null or a bool as it is has warned, and the handler may have moved an element.
    const bool is_idle = update.operand == nullptr && !updated.is_counted() && !updated.is_number();
    if (is_idle && !reference && step.op.opcode == update.operation && step.held(1).is_indirect())
        return result;
    const bool overflowed = update.operand == nullptr && target.is_int() && updated.is_float();
    if (reference && reference->is_typed()) {
        for (const Property* source : *reference->type_sources) {
            if (overflowed) refuse_overflow(*source, update.operation, true);
        }
        check_reference_type(*reference, updated, step.is_strict());
    } else if (typed != nullptr) {
        if (overflowed) refuse_overflow(*typed, update.operation, false);
        check_property_type(*typed, updated, step.is_strict());
    }
    const bool gives_old_value = update.operation == Opcode::POST_INC || update.operation == Opcode::POST_DEC;
    if (!gives_old_value) result = updated;
    target = std::move(updated);
    return result;
}

Ref<Reference> reference_source(Step& step, int number) {
    Value& source = step.place(number);
    if (step.op.has(kFromCall) && !source.is_reference()) {
        notice("Only variables should be assigned by reference");
        check_pending();
        return nullptr;
    }
    return source.make_reference();
}

} // namespace calf::general
