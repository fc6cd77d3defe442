#include "optimizer/type_rules.h"

#include "optimizer/operands.h"
#include "runtime/classes/class.h"

namespace calf {
namespace {

using namespace may_be;

constexpr TypeMask kNumber = kInt | kFloat;
constexpr TypeMask kAnyReference = kAny | kReference;

bool is_within(TypeMask types, TypeMask allowed) {
    return (types & ~allowed) == 0;
}

// What reading an operand gives.
TypeMask value_of(TypeMask types) {
    return (types & kAny) | ((types & kUndef) != 0 ? kNull : 0);
}

// The types of the values that satisfy a declaration.
TypeMask values_of(const TypeDeclaration& type) {
    if (!type.is_declared() || (type.mask & kNever) != 0) return kAny;
    TypeMask types = type.mask & kAny;
    if (!type.classes.empty() || (type.mask & kStatic) != 0) types |= kObject;
    if ((type.mask & kCallable) != 0) types |= kString | kArray | kObject;
    if ((type.mask & kVoid) != 0) types |= kNull;
    return types;
}

// Ints overflow to floats, but a float operand never gives an int.
TypeMask of_arithmetic(TypeMask left, TypeMask right) {
    return is_within(left, kFloat) || is_within(right, kFloat) ? kFloat : kNumber;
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
TypeMask stored_by(const Op& op, const OperandTypes& operands) {
    if (!op.op1.is_variable() || (operands[0] & kReference) != 0) return kAny;
    if (op.opcode == Opcode::ASSIGN) return value_of(operands[1]);
    if (op.opcode == Opcode::ASSIGN_OP) {
        return of_operator(static_cast<Opcode>(op.extended), operands[0], operands[1]);
    }
    return value_of(operands[0]) | kNumber;
}

bool gives_bool(Opcode opcode) {
    switch (opcode) {
    case Opcode::BOOL:
    case Opcode::BOOL_NOT:
    case Opcode::BOOL_XOR:
    case Opcode::IS_IDENTICAL:
    case Opcode::IS_NOT_IDENTICAL:
    case Opcode::IS_EQUAL:
    case Opcode::IS_NOT_EQUAL:
    case Opcode::IS_SMALLER:
    case Opcode::IS_SMALLER_OR_EQUAL:
    case Opcode::INSTANCEOF:
    case Opcode::ARRAY_KEY_EXISTS:
    case Opcode::TYPE_CHECK:
    case Opcode::ISSET_ISEMPTY_CV:
    case Opcode::ISSET_ISEMPTY_VAR:
    case Opcode::ISSET_ISEMPTY_DIM_OBJ:
    case Opcode::ISSET_ISEMPTY_PROP_OBJ:
    case Opcode::ISSET_ISEMPTY_STATIC_PROP:
    case Opcode::JMPZ_EX:
    case Opcode::JMPNZ_EX:
        return true;
    default:
        return false;
    }
}

} // namespace

TypeMask TypeRules::on_entry(uint32_t variable) const {
    const std::vector<Parameter>& parameters = function_.declaration.parameters;
    if (variable >= parameters.size()) return kUndef;
    return kUndef | (parameters[variable].by_reference ? kAnyReference : kAny);
}

TypeMask TypeRules::of_result(const Op& op, const OperandTypes& operands) const {
    switch (op.opcode) {
    case Opcode::STRLEN:
    case Opcode::COUNT:
        return kInt;
    case Opcode::ROPE_INIT:
    case Opcode::FETCH_CLASS_NAME:
        return kString;
    case Opcode::INIT_ARRAY:
        return kArray;
    case Opcode::NEW:
    case Opcode::CLONE:
    case Opcode::DECLARE_LAMBDA_FUNCTION:
    case Opcode::CALLABLE_CONVERT:
        return kObject;
    case Opcode::CAST:
        return mask_of(static_cast<Type>(op.extended));
    case Opcode::QM_ASSIGN:
    case Opcode::COPY_TMP:
    case Opcode::POST_INC:
    case Opcode::POST_DEC:
        return value_of(operands[0]);
    case Opcode::JMP_SET:
    case Opcode::COALESCE:
        return value_of(operands[0]) & ~kNull;
    case Opcode::JMP_NULL:
        return operands[1];
    case Opcode::ASSIGN:
    case Opcode::ASSIGN_OP:
    case Opcode::PRE_INC:
    case Opcode::PRE_DEC:
        return stored_by(op, operands);
    case Opcode::FETCH_OBJ_R:
        return of_property(op);
    case Opcode::DO_FCALL:
    case Opcode::DO_UCALL:
    case Opcode::DO_ICALL:
        return of_call(op);
    default:
        return gives_bool(op.opcode) ? kBool : of_operator(op.opcode, operands[0], operands[1]);
    }
}

TypeMask TypeRules::of_redefined(const Op& op, size_t operand, const OperandTypes& operands) const {
    const TypeMask before = operands[operand];
    if (info(op.opcode).operands[operand] == Use::Bind) return kAnyReference;
    if (op.opcode == Opcode::UNSET_CV) return kUndef;
    if ((before & kReference) != 0) return before;
    switch (op.opcode) {
    case Opcode::ASSIGN:
    case Opcode::ASSIGN_OP:
    case Opcode::PRE_INC:
    case Opcode::PRE_DEC:
    case Opcode::POST_INC:
    case Opcode::POST_DEC:
        return stored_by(op, operands);
    case Opcode::ASSIGN_DIM:
    case Opcode::ASSIGN_DIM_OP:
    case Opcode::FETCH_DIM_W:
    case Opcode::FETCH_DIM_RW:
        return (before & (kString | kObject)) | kArray;
    case Opcode::SEND_VAR:
    case Opcode::SEND_UNPACK:
    case Opcode::UNSET_DIM:
        return before;
    case Opcode::SEND_VAR_EX:
        return before | kAnyReference;
    case Opcode::RECV:
        return of_parameter(op.op1.index);
    case Opcode::RECV_INIT:
        return of_parameter(op.op1.index) | operands[1];
    case Opcode::RECV_VARIADIC:
        return kArray;
    case Opcode::CATCH:
        return before | kObject;
    case Opcode::VERIFY_RETURN_TYPE:
        return passes_return_check(before) ? before : before | kAny;
    default:
        return before | kAny;
    }
}

bool TypeRules::passes_return_check(TypeMask types) const {
    const FunctionDeclaration& declaration = function_.declaration;
    return !declaration.returns_reference && is_within(types, declaration.return_type.plain_mask());
}

TypeMask TypeRules::of_call(const Op& op) const {
    const Function* callee = callees_[op.op1].function;
    if (!callee) return kAny;
    const FunctionDeclaration& declaration = callee->declaration;
    if (declaration.returns_reference || declaration.has_tentative_return_type) return kAny;
    return values_of(declaration.return_type);
}

// A subclass cannot change a property's type, and what __get() gives for an unset one is checked against it.
TypeMask TypeRules::of_property(const Op& op) const {
    if (op.op1.kind != OperandKind::This || !op.op2.is_const() || !has_own_this(function_)) return kAny;
    const Value& name = code_.constants[op.op2.index];
    const Property* const* found =
        name.is_string() ? function_.scope->properties.find(name.as_string()) : nullptr;
    if (!found) return kAny;
    const Property& property = **found;
    const bool is_hidden =
        property.modifiers.visibility == Visibility::Private && property.owner != function_.scope;
    return is_hidden || property.modifiers.is_static ? kAny : values_of(property.type);
}

TypeMask TypeRules::of_parameter(uint32_t variable) const {
    const Parameter& parameter = function_.declaration.parameters[variable];
    return parameter.by_reference ? kAnyReference : values_of(parameter.type);
}

} // namespace calf
