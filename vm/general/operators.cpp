#include "runtime/operations/operators.h"

#include "runtime/calls/casts.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/type_checks.h"
#include "runtime/model/callable.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"
#include "runtime/values/borrowed_string.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

Value apply_binary(Opcode operation, const Value& left, const Value& right) {
    using enum Opcode;
    switch (operation) {
    case ADD:
        return add(left, right);
    case SUB:
        return subtract(left, right);
    case MUL:
        return multiply(left, right);
    case DIV:
        return divide(left, right);
    case MOD:
        return modulo(left, right);
    case POW:
        return power(left, right);
    case SL:
        return shift_left(left, right);
    case SR:
        return shift_right(left, right);
    case BW_OR:
        return bitwise_or(left, right);
    case BW_AND:
        return bitwise_and(left, right);
    case BW_XOR:
        return bitwise_xor(left, right);
    case BOOL_XOR:
        return to_bool(left) != to_bool(right);
    case SPACESHIP:
        return compare(left, right);
    case IS_IDENTICAL:
    case CASE_STRICT:
        return strictly_equal(left, right);
    case IS_NOT_IDENTICAL:
        return !strictly_equal(left, right);
    case IS_EQUAL:
    case CASE:
        return loosely_equal(left, right);
    case IS_NOT_EQUAL:
        return !loosely_equal(left, right);
    case IS_SMALLER:
        return compare(left, right) < 0;
    case IS_SMALLER_OR_EQUAL:
        return compare(left, right) <= 0;
    default:
        return concat(left, right);
    }
}

Value cast(const Value& value, Type type) {
    switch (type) {
    case Type::Int:
        return to_int(value);
    case Type::Float:
        return to_float(value);
    case Type::String:
        return to_string(value);
    case Type::Array:
        if (is_nan(value)) warn_of_nan_cast("array");
        return to_array(value);
    default:
        if (is_nan(value)) warn_of_nan_cast("object");
        return to_object(value);
    }
}

bool has_type(const Value& value, TypeMask mask) {
    if (value.is_resource() && mask == may_be::kResource) return !value.as<Resource>().is_closed();
    return (mask & mask_of(value.type())) != 0;
}

int64_t string_length(Value& value, bool strict_types) {
    if (value.is_null() && !strict_types) {
        deprecated("strlen(): Passing null to parameter #1 ($string) of type string is deprecated");
        return 0;
    }
    if (!value.is_string() && !coerce_scalar(value, may_be::kString, strict_types)) {
        check_pending();
        throw_type_error("strlen(): Argument #1 ($string) must be of type string, {} given",
                         value_name(value));
    }
    return static_cast<int64_t>(value.as_string().size());
}

int64_t count(const Value& value) {
    if (value.is_array()) return value.peek_array().size();
    if (value.is_object() && value.as_object().cls().is_countable) return count_elements(value.as_object());
    throw_type_error("count(): Argument #1 ($value) must be of type Countable|array, {} given",
                     value_name(value));
}

Value apply_unary(Step& step, Value& operand) {
    using enum Opcode;
    switch (step.op.opcode) {
    case BW_NOT:
        return bitwise_not(operand);
    case BOOL_NOT:
        return !to_bool(operand);
    case BOOL:
        return to_bool(operand);
    case CAST:
        return cast(operand, static_cast<Type>(step.op.extended));
    case TYPE_CHECK:
        return has_type(operand, step.op.extended);
    case STRLEN:
        return string_length(operand, step.is_strict());
    case COUNT:
        return count(operand);
    case CLONE:
        check_pending();
        if (!operand.is_object()) {
            throw_type_error("clone(): Argument #1 ($object) must be of type object, {} given",
                             value_name(operand));
        }
        return clone_object(operand.as_object(), step.scope());
    case ROPE_INIT:
        return to_string(operand);
    case ECHO:
        echo(*to_string(operand));
        return {};
    default:
        return std::move(operand);
    }
}

// Leaves the commonest error of arithmetic pending, which is quicker than to throw it.
bool refuses_division(Opcode operation, const Value& left, const Value& right) {
    const bool divides =
        operation == Opcode::DIV ? left.is_number() : operation == Opcode::MOD && left.is_int();
    if (!divides || !right.is_int() || right.as_int() != 0) return false;
    set_pending_error("DivisionByZeroError",
                      operation == Opcode::DIV ? "Division by zero" : "Modulo by zero");
    return true;
}

void unite(Value& target, const Value& more) {
    if (more.peek_array().is_empty() || target.holds(more.as_cell())) return;
    add_missing_elements(target.array_for_edit(more.peek_array().size()), more.as_array());
}

} // namespace

void binary(Step& step) {
    if (step.op.opcode == Opcode::CONCAT) {
        step.read(1); // Undefined variables are reported before any conversion.
        step.read(2);
        check_pending();
        step.read_string(1);
        const String& right = step.read_string(2);
        StringRef text = step.read(1).take<String>();
        const bool is_short = text->size() + right.size() < core().deferral.shortest_string;
        if (is_short && text->is_shared())
            return step.set_result(String::concat(*text, right, step.op.extended));
        String::join(text, right);
        step.set_result(std::move(text));
        return;
    }
    Value& left = step.read(1);
    if (step.op.opcode == Opcode::ADD && left.is_array() && step.read(2).is_array()) {
        unite(left, step.read(2));
        step.set_result(std::move(left));
        return;
    }
    const Value& right = step.read(2);
    if (!refuses_division(step.op.opcode, left, right))
        step.set_result(apply_binary(step.op.opcode, left, right));
}

void unary(Step& step) {
    if (step.op.opcode == Opcode::COPY_TMP) {
        step.set_result(step.raw(1));
    } else {
        step.set_result(apply_unary(step, step.read(1)));
    }
}

void instance_of(Step& step) {
    const Class* wanted = nullptr;
    if (step.kind(2) == OperandKind::Const) {
        wanted = find_class(step.raw(2).as_string());
    } else if (step.kind(2) == OperandKind::Variable || step.kind(2) == OperandKind::Temporary) {
        const Value& name = step.read(2);
        wanted = name.is_string() ? find_class(name.as_string()) : &step.class_operand(2);
    } else {
        wanted = &step.class_operand(2);
    }
    const OperandKind kind = step.kind(2);
    if (kind == OperandKind::Const || kind == OperandKind::Self || kind == OperandKind::Parent) {
        step.op.cache.cls = wanted;
    }
    const Value& value = step.read(1);
    step.set_result(wanted != nullptr && value.is_object() && value.as_object().cls().is_subtype_of(*wanted));
}

void key_exists(Step& step) {
    // The warning for an undefined variable takes the place of the one for a null key.
    if (step.kind(1) == OperandKind::Variable && step.raw(1).is_undef()) step.read(1) = String::empty();
    const Value& offset = step.read(1);
    const Value& array = step.read(2);
    if (!array.is_array()) {
        check_pending();
        throw_type_error("array_key_exists(): Argument #2 ($array) must be of type array, {} given",
                         value_name(array));
    }
    const DropWatch watch(array);
    const std::optional<ArrayKey> key = to_sought_key(offset);
    if (!key) refuse_offset(offset, "array");
    step.set_result(!watch.is_dropped() && array.peek_array().look_up(*key) != nullptr);
}

void apply_compound(Opcode operation, Value& target, const Value& right) {
    if (operation == Opcode::CONCAT && target.is_string() && right.is_string()) {
        const String& tail = right.as_string();
        BorrowedString head(target);
        String::join(head.text, tail);
    } else if (operation == Opcode::ADD && target.is_array() && right.is_array()) {
        unite(target, right);
    } else {
        target = apply_binary(operation, target, right);
    }
}

} // namespace calf::general
