#include "optimizer/known_constants.h"

#include <span>
#include <utility>

#include "optimizer/callees.h"
#include "optimizer/operands.h"
#include "runtime/binding/constants.h"
#include "runtime/model/class.h"

namespace calf {
namespace {

// Null if the fetch has anything to do: to load, evaluate, check or complain.
const Value* find_class_constant(const Function& function, const Bytecode& code, const Op& fetch) {
    if (fetch.op1.kind == OperandKind::Static || name_in(code, fetch.op2) == nullptr) return nullptr;
    const Class* cls = find_named_class(function, code, fetch.op1);
    if (cls == nullptr || cls->kind == ClassKind::Trait || cls->kind == ClassKind::Enum) return nullptr;
    const ClassConstant* const* entry = cls->constants.find(*name_in(code, fetch.op2));
    if (entry == nullptr) return nullptr;
    const ClassConstant& constant = **entry;
    const ConstantDeclaration& declaration = *constant.declaration;
    if (!is_accessible(declaration.modifiers.visibility, *constant.owner, function.scope)) return nullptr;
    if (is_deprecated(declaration.annotations)) return nullptr;
    return constant.value.is_undef() ? &declaration.value.value : &constant.value;
}

// A global constant that stands in for a namespaced one can be hidden until the fetch first runs.
const Value* find_fetched(const Function& function, const Bytecode& code, const Op& op) {
    if (op.opcode == Opcode::FETCH_CONSTANT) return find_silent_constant(*name_in(code, op.op1));
    return op.opcode == Opcode::FETCH_CLASS_CONSTANT ? find_class_constant(function, code, op) : nullptr;
}

bool can_be_literal(const Value& value) {
    if (value.is_array()) return !value.as_array().may_hold_identity();
    return (mask_of(value.type()) & (may_be::kNull | may_be::kScalar)) != 0;
}

// The operand of `user` that holds `temporary` and may as well be a constant, or null. The VM has no fast
// handlers for operators on two constants.
Operand* operand_to_replace(Op& user, Operand temporary) {
    using enum Opcode;
    if (has_trait(user.opcode, trait::Binary)) {
        if (user.op1.is_const() || user.op2.is_const()) return nullptr;
        return user.op1 == temporary ? &user.op1 : user.op2 == temporary ? &user.op2 : nullptr;
    }
    switch (user.opcode) {
    case SEND_VAL_EX:
    case RETURN:
    case ECHO:
    case QM_ASSIGN:
    case JMPZ:
    case JMPNZ:
    case INIT_ARRAY:
    case ADD_ARRAY_ELEMENT:
        return user.op1 == temporary ? &user.op1 : nullptr;
    case ASSIGN:
    case ASSIGN_OP:
    case CASE:
    case CASE_STRICT:
    case FETCH_DIM_R:
        return user.op2 == temporary && !user.op1.is_const() ? &user.op2 : nullptr;
    case ASSIGN_OBJ:
        return user.op3 == temporary ? &user.op3 : nullptr;
    default:
        return nullptr;
    }
}

} // namespace

// T = FETCH_CLASS_CONSTANT "Token" "NAME"; IS_IDENTICAL $type T  =>  IS_IDENTICAL $type int(5)
void inline_known_constants(const Function& function, Bytecode& code) {
    // A constant expression must notice when it refers to itself.
    if (function.declaration.kind == FunctionDeclaration::Kind::Thunk) return;
    const std::span<Op> ops = code.ops;
    for (size_t index = 0; index < ops.size(); ++index) {
        const Value* value = find_fetched(function, code, ops[index]);
        if (value == nullptr || !can_be_literal(*value)) continue;
        if (Operand* operand = operand_to_replace(ops[index + 1], ops[index].result)) {
            *operand = add_constant(code, *value);
            replace_op(ops[index], Opcode::NOP);
        } else {
            replace_by_copy(ops[index], add_constant(code, *value));
        }
    }
}

} // namespace calf
