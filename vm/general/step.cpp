#include "vm/general/step.h"

#include "runtime/classes/class_table.h"
#include "runtime/classes/type_checks.h"
#include "runtime/operations/conversions.h"
#include "vm/code.h"

namespace calf {
namespace {

const Class& require_scope(const Class* scope, std::string_view keyword) {
    if (scope == nullptr) throw_error("Cannot access \"{}\" when no class scope is active", keyword);
    return *scope;
}

} // namespace

void Step::warn_undefined(int number) const {
    if (kind(number) == OperandKind::This) throw_error("Using $this when not in object context");
    if (kind(number) != OperandKind::Variable) return;
    const size_t variable = &raw(number) - frame.slots();
    warning("Undefined variable ${}", Code::of(frame).bytecode.variables[variable]->c_str());
}

void Step::unwrap(Value& value) {
    if (value.is_indirect()) value = *value.as_indirect();
    if (value.is_reference()) value = value.deref();
    if (value.is_undef()) value = nullptr;
}

void Step::unwrap_or_warn(int number) {
    const bool is_undefined = held_[number - 1].is_undef();
    unwrap(held_[number - 1]);
    if (is_undefined) warn_undefined(number);
}

const String& Step::read_string(int number) {
    Value& value = read(number);
    const bool warns = value.is_array();
    if (!value.is_string()) value = to_string(value);
    if (warns) check_pending();
    return value.as_string();
}

Value& Step::place(int number) {
    if (kind(number) == OperandKind::Variable) return raw(number).leave_shared_box();
    if (kind(number) != OperandKind::Temporary) return read(number);
    Value& value = held_[number - 1];
    return value.is_indirect() ? value.as_indirect()->leave_shared_box() : value;
}

const Class& Step::class_operand(int number) {
    switch (kind(number)) {
    case OperandKind::Self:
        return require_scope(scope(), "self");
    case OperandKind::Static:
        return require_scope(frame.called_class(), "static");
    case OperandKind::Parent:
        if (require_scope(scope(), "parent").parent != nullptr) return *scope()->parent;
        throw_error("Cannot access \"parent\" when current class scope has no parent");
    default:
        break;
    }
    const Value& name = read(number);
    if (name.is_object()) return name.as_object().cls();
    check_pending();
    if (!name.is_string()) throw_error("Class name must be a valid object or a string");
    return require_class(name.as_string());
}

[[gnu::always_inline]] inline void Step::drop_operands() noexcept {
    // A place inside a container that dies now becomes a value.
    if (result_.is_indirect() && has_trait(op.opcode, trait::InsideOp1) && held_[0].is_counted() &&
        !held_[0].as_cell().is_shared()) {
        const Value& inside = *result_.as_indirect();
        result_ = inside.is_undef() ? Value() : inside;
    }
    if (!op.has_result()) result_.clear();
    held_[2].clear();
    held_[0].clear();
    held_[1].clear();
}

void Step::release_operands() {
    drop_operands();
    check_pending();
}

const Instruction* Step::finish() {
    if (is_done_) return next_;
    drop_operands();
    if (is_unwinding()) return &kUnwind;
    const Defines defines = info(op.opcode).result;
    if (op.has_result() && defines != (has_jumped_ ? Defines::OnNext : Defines::OnJump)) {
        slot_at(&frame, op.result).initialize(std::move(result_));
    }
    return next_;
}

Value assign_to(Value& place, Value value, bool strict_types) {
    if (!place.is_binding()) {
        place = value;
        return value;
    }
    const Ref<Reference> reference = place.as_reference();
    if (reference->is_typed()) check_reference_type(*reference, value, strict_types);
    reference->value = value;
    return value;
}

} // namespace calf
