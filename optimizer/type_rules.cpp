#include "optimizer/type_rules.h"

#include "optimizer/operands.h"
#include "optimizer/summaries.h"
#include "runtime/classes/properties.h"
#include "runtime/model/class.h"

namespace calf {
namespace {

using namespace may_be;

constexpr TypeMask kNumber = kInt | kFloat;

// Ints overflow to floats, but a float operand never gives an int. An object with operators gives another.
TypeMask of_arithmetic(TypeMask left, TypeMask right) {
    const TypeMask number = is_within(left, kFloat) || is_within(right, kFloat) ? kFloat : kNumber;
    return number | ((left | right) & kObject);
}

// kAny for any other opcode.
TypeMask of_operator(Opcode opcode, TypeMask left, TypeMask right) {
    switch (opcode) {
    case Opcode::ADD:
        return of_arithmetic(left, right) | (left & right & kArray);
    case Opcode::SUB:
    case Opcode::MUL:
    case Opcode::DIV:
    case Opcode::POW:
        return of_arithmetic(left, right);
    case Opcode::MOD:
        return kInt | ((left | right) & kObject);
    case Opcode::SL:
    case Opcode::SR:
    case Opcode::SPACESHIP:
        return kInt;
    case Opcode::BW_OR:
    case Opcode::BW_AND:
    case Opcode::BW_XOR:
        return kInt | (left & right & kString);
    case Opcode::BW_NOT:
        return kInt | (left & kString);
    case Opcode::CONCAT:
        return kString;
    default:
        return kAny;
    }
}

// What an assignment or an increment stores. A typed property that shares the place may coerce it.
ValueType stored_by(const Op& op, const OperandTypes& operands) {
    const TypeMask before = operands[0].mask;
    if (!op.op1.is_variable() || (before & kReference) != 0) return kAnyValue;
    if (op.opcode == Opcode::ASSIGN) return value_of(operands[1]);
    if (op.opcode != Opcode::ASSIGN_OP) return type_of(value_of(operands[0]).mask | kNumber);
    return type_of(of_operator(static_cast<Opcode>(op.extended), before, operands[1].mask));
}

bool gives_bool(Opcode opcode) {
    switch (opcode) {
    case Opcode::BOOL:
    case Opcode::BOOL_NOT:
    case Opcode::BOOL_XOR:
    case Opcode::INSTANCEOF:
    case Opcode::ARRAY_KEY_EXISTS:
    case Opcode::ISSET_ISEMPTY_CV:
    case Opcode::ISSET_ISEMPTY_VAR:
    case Opcode::ISSET_ISEMPTY_DIM_OBJ:
    case Opcode::ISSET_ISEMPTY_PROP_OBJ:
    case Opcode::ISSET_ISEMPTY_STATIC_PROP:
    case Opcode::JMPZ_EX:
    case Opcode::JMPNZ_EX:
        return true;
    default:
        return has_trait(opcode, trait::Compares);
    }
}

ValueType of_type_check(TypeMask wanted, const ValueType& operand) {
    const TypeMask value = value_of(operand).mask;
    // A closed resource is no longer one to is_resource().
    const bool may_fail = !is_within(value, wanted & ~kResource);
    return {((value & wanted) != 0 ? kTrue : 0) | (may_fail ? kFalse : 0)};
}

// As one of an array's elements.
TypeMask as_element(const Op& op, const ValueType& value) {
    return (op.flags & kByReference) != 0 ? kAny | kReference : value_of(value).mask & kAny;
}

ValueType of_element(const ValueType& container) {
    if ((container.mask & kObject) != 0) return kAnyValue;
    return type_of((container.elements & kAny) | (container.mask & kString) | kNull);
}

// A container after a write to one of its elements, which makes an array of null.
ValueType with_element(const ValueType& container, TypeMask element) {
    const ValueType kept = without(container, kUndef | kNull | kBool | kNumber | kResource);
    return join(kept, {kArray | kUnshared, element});
}

} // namespace

ValueType TypeRules::on_entry(uint32_t variable) const {
    const std::vector<Parameter>& parameters = function_.declaration.parameters;
    if (variable >= parameters.size()) return {kUndef};
    return type_of(kUndef | kAny | (parameters[variable].by_reference ? kReference : 0));
}

ValueType TypeRules::of_result(const Op& op, const OperandTypes& operands) const {
    switch (op.opcode) {
    case Opcode::STRLEN:
    case Opcode::COUNT:
        return {kInt};
    case Opcode::ROPE_INIT:
    case Opcode::FETCH_CLASS_NAME:
        return type_of(kString);
    case Opcode::INIT_ARRAY:
        return {kArray | kUnshared, op.op1.is_none() ? 0 : as_element(op, operands[0])};
    case Opcode::NEW:
        return instance_of(find_named_class(function_, code_, op.op1), op.op1.kind != OperandKind::Static);
    case Opcode::CLONE:
    case Opcode::INIT_METHOD_CALL:
        return without(operands[0], ~kObject);
    case Opcode::INIT_FCALL_BY_NAME:
    case Opcode::INIT_DYNAMIC_CALL:
    case Opcode::INIT_STATIC_METHOD_CALL:
    case Opcode::INIT_PARENT_HOOK_CALL:
    case Opcode::DECLARE_LAMBDA_FUNCTION:
    case Opcode::CALLABLE_CONVERT:
        return {kObject};
    case Opcode::CAST:
        return type_of(mask_of(static_cast<Type>(op.extended)));
    case Opcode::TYPE_CHECK:
        return of_type_check(op.extended, operands[0]);
    case Opcode::QM_ASSIGN:
    case Opcode::COPY_TMP:
    case Opcode::POST_INC:
    case Opcode::POST_DEC:
    case Opcode::FE_RESET_R: // The loop's state stands for its subject.
        return value_of(operands[0]);
    case Opcode::JMP_SET:
    case Opcode::COALESCE:
        return without(value_of(operands[0]), kNull);
    case Opcode::JMP_NULL:
        return operands[1];
    case Opcode::ASSIGN:
    case Opcode::ASSIGN_OP:
    case Opcode::PRE_INC:
    case Opcode::PRE_DEC:
        return stored_by(op, operands);
    case Opcode::FETCH_DIM_R:
    case Opcode::FETCH_DIM_IS:
    case Opcode::FETCH_LIST_R:
        return of_element(operands[0]);
    case Opcode::FE_FETCH_R:
        return (operands[0].mask & kObject) != 0 ? kAnyValue : type_of(operands[0].elements & kAny);
    case Opcode::FETCH_OBJ_R:
        return of_property(op, operands[0]);
    case Opcode::FETCH_STATIC_PROP_R:
        return of_static_property(op);
    case Opcode::DO_FCALL:
        return of_call(op, operands[0]);
    default:
        return type_of(gives_bool(op.opcode) ? kBool
                                             : of_operator(op.opcode, operands[0].mask, operands[1].mask));
    }
}

ValueType TypeRules::of_second_result(const Op& op, const OperandTypes& operands) const {
    if (op.opcode == Opcode::NEW) return {kObject};
    return (operands[0].mask & kObject) != 0 ? kAnyValue : type_of(kInt | kString);
}

ValueType TypeRules::of_changed(const Op& op, size_t operand, const OperandTypes& operands) const {
    const ValueType& before = operands[operand];
    // A loop binds only what it can walk.
    if (op.opcode == Opcode::FE_RESET_RW) return join(before, kAnyReference);
    if (info(op.opcode).operands[operand] == Use::Bind) return kAnyReference;
    if (op.opcode == Opcode::UNSET_CV) return {kUndef};
    if ((before.mask & kReference) != 0) return before;
    switch (op.opcode) {
    case Opcode::ASSIGN:
        return stored_by(op, operands);
    case Opcode::ASSIGN_OP:
    case Opcode::PRE_INC:
    case Opcode::PRE_DEC:
    case Opcode::POST_INC:
    case Opcode::POST_DEC: {
        ValueType stored = stored_by(op, operands);
        if ((before.mask & kUndef) != 0) stored.mask |= kNull; // It is left so if the op throws.
        return stored;
    }
    case Opcode::ADD_ARRAY_ELEMENT:
        return with_element(before, as_element(op, operands[0]));
    case Opcode::ASSIGN_DIM:
        return with_element(before, as_element(op, operands[2]));
    case Opcode::ASSIGN_DIM_OP:
        // If the operator throws, the element that it added stays null.
        return with_element(before,
                            kNull | of_operator(static_cast<Opcode>(op.extended), kAny, operands[2].mask));
    case Opcode::ADD_ARRAY_UNPACK:
    case Opcode::FETCH_DIM_W:
    case Opcode::FETCH_DIM_RW:
        return with_element(before, kAny | kReference);
    case Opcode::SEND_VAR:
        // What hides a built-in may bind the variable after all: see vm/bound_calls.cpp.
        return callees_[op.op3].may_be_hidden ? join(before, kAnyReference) : before;
    case Opcode::SEND_VAR_EX:
        return of_send(op, before);
    case Opcode::SEND_UNPACK:
    case Opcode::UNSET_DIM:
    case Opcode::FETCH_DIM_UNSET:
        return join(before, type_of((before.mask & kArray) | kNull));
    case Opcode::RECV:
        return of_parameter(op.op1.index);
    case Opcode::RECV_INIT:
        return join(of_parameter(op.op1.index), operands[1]);
    case Opcode::RECV_VARIADIC:
        return type_of(kArray);
    case Opcode::CATCH:
        return join(before, instance_of(nullptr));
    case Opcode::VERIFY_RETURN_TYPE:
        return passes_return_check(before) ? before : join(before, type_of(kNull | kScalar));
    default:
        return join(before, kAnyValue);
    }
}

ValueType TypeRules::narrowed(const ValueType& type, const Op& test, bool holds) const {
    if ((type.mask & kReference) != 0) return type;
    if (test.opcode == Opcode::TYPE_CHECK) {
        const TypeMask wanted = test.extended | ((test.extended & kNull) != 0 ? kUndef : 0);
        return without(type, holds ? (kAny | kUndef) & ~wanted : wanted & ~kResource);
    }
    if (!holds) return type;
    const ValueType object = without(type, ~kObject);
    const Class* tested = find_named_class(function_, code_, test.op2);
    const bool tells_more = object.mask != 0 && tested != nullptr && !object.is_exact &&
                            (object.cls == nullptr || !object.cls->is_subtype_of(*tested));
    return tells_more ? instance_of(tested) : object;
}

bool TypeRules::passes_return_check(const ValueType& type) const {
    const FunctionDeclaration& declaration = function_.declaration;
    return !declaration.returns_reference && satisfies(type, declaration.return_type, function_.scope);
}

ValueType TypeRules::of_call(const Op& op, const ValueType& receiver) const {
    const Callee& callee = callees_[op.op1];
    if (!callee.function || callee.may_be_hidden) return kAnyValue;
    const FunctionDeclaration& declaration = callee.function->declaration;
    if (declaration.returns_reference || declaration.has_tentative_return_type) return kAnyValue;
    if (!declaration.return_type.is_declared() && callee.is_exact())
        return inferred_result_of(*callee.function);
    // `static` admits the receiver's subclasses too.
    ValueType result = values_of(declaration.return_type, callee.function->scope, instance_of(receiver.cls));
    if (!callee.may_be_overridden || (op.flags & kByReference) == 0) return result;

    // An override may return a reference, whose value is safe from change only until the next op.
    const Op& next = (&op)[1];
    if (next.opcode != Opcode::SEND_VAR_NO_REF_EX) return kAnyValue;
    result.mask |= kReference;
    return result;
}

// A subclass cannot change a property's type, and what __get() gives for an unset one is checked against it.
ValueType TypeRules::of_property(const Op& op, const ValueType& holder) const {
    const Property* property = find_certain_property(holder, name_in(code_, op.op2), function_.scope);
    if (property == nullptr) return kAnyValue;
    const ValueType declared = values_of(property->type, property->owner, {});
    return holder.mask == kObject ? declared : join(declared, {kNull});
}

ValueType TypeRules::of_static_property(const Op& op) const {
    const Class* cls =
        op.op1.kind == OperandKind::Static ? nullptr : find_named_class(function_, code_, op.op1);
    const String* name = name_in(code_, op.op2);
    const Property* const* property =
        cls != nullptr && name != nullptr ? cls->properties.find(*name) : nullptr;
    return property != nullptr ? values_of((*property)->type, (*property)->owner, {}) : kAnyValue;
}

ValueType TypeRules::of_parameter(uint32_t variable) const {
    const Parameter& parameter = function_.declaration.parameters[variable];
    return parameter.by_reference ? kAnyReference : values_of(parameter.type, function_.scope, {});
}

ValueType TypeRules::of_send(const Op& op, const ValueType& before) const {
    const bool is_by_value = op.op2.is_none() && callees_[op.op3].takes_by_reference(op.extended) == false;
    return is_by_value ? before : join(before, kAnyReference);
}

const Property* find_certain_property(const ValueType& holder, const String* name, const Class* scope) {
    // A built-in class, such as ArrayObject, may answer for an unset property with a value of any type.
    if (holder.cls == nullptr || holder.cls->native != nullptr || name == nullptr) return nullptr;
    const Property* property = find_accessible_property(*holder.cls, *name, scope);
    if (property == nullptr || !property->has_slot()) return nullptr;
    // A subclass that is no relative of the scope can declare a protected property again, out of its reach.
    const bool stays_in_reach = property->modifiers.visibility != Visibility::Protected || holder.is_exact ||
                                holder.cls->is_subtype_of(*scope);
    return stays_in_reach ? property : nullptr;
}

} // namespace calf
