#include <utility>

#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"
#include "vm/arguments.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

Frame& call_of(const Step& step) {
    return *call_at(&step.frame, step.op.op3);
}

uint32_t position_of(const Frame& call, const String& name) {
    return (call.flags & Frame::kMagicCall) != 0 ? 0 : position_of_name(*call.function, name);
}

uint32_t position_of(const Step& step) {
    return step.has(2) ? position_of(call_of(step), step.raw(2).as_string()) : step.op.extended;
}

// As the fast handlers do for an argument without a name: see moves_unseen().
Value take_by_value(Step& step) {
    if (step.op.has(kMove) && step.kind(1) == OperandKind::Variable) {
        Value& variable = step.raw(1);
        if (variable.is_string() || (variable.is_array() && !variable.peek_array().may_hold_identity())) {
            return std::exchange(variable, Value::undef());
        }
    }
    return std::move(step.read(1));
}

// Only the _EX forms may look at the call: see INIT_FCALL.
Value take_argument(Step& step) {
    using enum Opcode;
    const Opcode opcode = step.op.opcode;
    if (opcode == SEND_VAL || opcode == SEND_VAR) return take_by_value(step);
    if (opcode == SEND_REF) return step.place(1).make_reference();

    const Frame& call = call_of(step);
    const uint32_t position = position_of(step);
    if (!wants_reference(call, position)) return take_by_value(step);
    if (opcode == SEND_VAR_EX || step.kind(1) == OperandKind::This || step.held(1).is_reference()) {
        return step.place(1).make_reference();
    }
    if (!requires_reference(call, position)) return std::move(step.read(1));
    if (opcode == SEND_VAL_EX) {
        throw_error("{} could not be passed by reference", describe_parameter(*call.function, position));
    }
    notice("Only variables should be passed by reference");
    return step.place(1).make_reference();
}

uint32_t position_for(const Frame& call, ArrayKey key) {
    return key.is_int() ? next_collected_position(call) : position_of(call, key.as_string());
}

// Collects the elements of one `...`, in which no position may follow a name.
class Unpacking {
public:
    explicit Unpacking(Frame& call) : call_(call) {}

    void collect(ArrayKey key, Value argument) {
        if (key.is_string()) {
            has_name_ = true;
            return collect_named_argument(call_, key.as_string(), std::move(argument));
        }
        if (has_name_) throw_error("Cannot use positional argument after named argument during unpacking");
        collect_positional_argument(call_, std::move(argument));
    }

private:
    Frame& call_;
    bool has_name_ = false;
};

void unpack_array(Frame& call, Value& source) {
    Unpacking unpacking(call);
    for (uint32_t at = source.as_array().first_position(); at < source.as_array().end_position();
         at = source.as_array().skip_holes(at + 1)) {
        const ArrayKey key = source.as_array().key_at(at);
        if (call.function->reference_mask != 0 && wants_reference(call, position_for(call, key))) {
            unpacking.collect(key, source.array_for_write().lvalue_at(at).make_reference());
        } else {
            unpacking.collect(key, source.as_array().value_at(at).deref());
        }
    }
}

void unpack_traversable(Frame& call, Object& source) {
    Unpacking unpacking(call);
    const Ref<ObjectIterator> iterator = iterate(source);
    for (iterator->rewind(); iterator->valid(); iterator->next()) {
        Value argument = iterator->current().deref();
        const Value key_value = iterator->key();
        if (!key_value.is_int() && !key_value.is_string()) {
            throw_error("Keys must be of type int|string during argument unpacking");
        }
        const ArrayKey key = key_value.is_int() ? ArrayKey(0) : ArrayKey(key_value.as_string());
        const uint32_t position = position_for(call, key);
        if (requires_reference(call, position)) {
            warning("Cannot pass by-reference argument {} of {}() by unpacking a Traversable, passing "
                    "by-value instead",
                    position + 1, call.function->display_name());
            argument.make_reference();
        }
        unpacking.collect(key, std::move(argument));
    }
}

} // namespace

void send(Step& step) {
    Value argument = take_argument(step);
    step.release_operands();
    if (step.has(2)) {
        Frame& call = call_of(step);
        const String& name = step.raw(2).as_string();
        if (!step.op.has(kHasNames)) return collect_named_argument(call, name, std::move(argument));
        check_argument_name(call, name);
        const bool is_plain = call.function->reference_mask == 0 && (call.flags & Frame::kMagicCall) == 0;
        if (is_plain && is_permanent(*call.function)) step.op.cache.function = call.function;
    }
    slot_at(&step.frame, step.op.result).initialize(std::move(argument));
}

void send_unpacked(Step& step) {
    if (step.place(1).deref().is_array()) {
        unpack_array(call_of(step), step.place(1).deref());
        return;
    }
    Value& source = read_unpacked(step);
    if (source.is_array()) return unpack_array(call_of(step), source);
    if (!source.is_object() || !source.as_object().cls().is_traversable) {
        throw_type_error("Only arrays and Traversables can be unpacked, {} given", value_name(source));
    }
    unpack_traversable(call_of(step), source.as_object());
}

// For a named argument. An unknown name is reported when it is sent.
void check_argument_mode(Step& step) {
    const Function& function = *call_of(step).function;
    const String& name = step.raw(2).as_string();
    uint32_t position = 0;
    while (position < function.parameter_count && !function.parameter_at(position)->name->equals(name)) {
        ++position;
    }
    if (!function.takes_by_reference(position)) step.jump();
}

} // namespace calf::general
