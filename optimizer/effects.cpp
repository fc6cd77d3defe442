#include "optimizer/effects.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "optimizer/summaries.h"
#include "runtime/model/class.h"

namespace calf {
namespace {

using namespace may;

constexpr size_t kMostFunctionsFollowed = 64;
constexpr Effects kComplain = kWarn | kThrow;
constexpr TypeMask kPlainData = may_be::kUndef | may_be::kNull | may_be::kScalar;

bool may_reach_object(const ValueType& type) {
    return !is_within(type.mask, kPlainData | may_be::kArray) || !is_within(type.elements, kPlainData);
}

// An object in a string or a comparison, or as a container, has its methods called.
Effects unless_object(TypeMask types, Effects effects) {
    return (types & may_be::kObject) != 0 ? kDoAnything : effects;
}

Effects of_operands(const Op& op, const OperandTypes& types) {
    Effects effects = 0;
    const std::array<OperandUse, 3> operands = operands_of(op);
    for (size_t at = 0; at < operands.size(); ++at) {
        const auto& [operand, use] = operands[at];
        if (!operand.is_variable() && !operand.is_temporary()) continue;
        // A typed reference can refuse a value, or have an object made a string.
        if ((types[at].mask & may_be::kReference) != 0 || use == Use::Bind)
            effects |= kUseReferences | kThrow;
        const bool stores = at == 0 && (use == Use::Overwrite || use == Use::Modify);
        if (stores && ((types[at].mask & may_be::kReference) != 0 || operand.is_temporary())) {
            effects |= unless_object(types[1].mask | types[2].mask, kWarn);
        }
        if ((types[at].mask & may_be::kUndef) != 0 && use != Use::Overwrite) effects |= kWarn;
        if (may_reach_object(types[at])) effects |= kFreeIdentity;
    }
    return effects;
}

// With no magic method to step in, even for a property that was unset.
Effects of_property_access(const Bytecode& code, const InferredTypes& types, const Op& op,
                           const ValueType& holder, Effects access) {
    const Property* property = find_certain_property(holder, name_in(code, op.op2), types.function().scope);
    if (property == nullptr || !holder.is_exact) return kDoAnything;
    const Class::MagicMethods& magic = holder.cls->magic;
    if (magic.get || magic.set || magic.isset || magic.unset) return kDoAnything;
    return access | kUseReferences | kComplain;
}

// An object that is passed for a string is converted.
Effects of_send(const Callee& callee, const Op& send, const ValueType& argument) {
    const Parameter* parameter = callee.function ? callee.function->parameter_at(send.extended) : nullptr;
    if (send.op2.is_none() && parameter != nullptr &&
        (parameter->type.plain_mask() & (may_be::kString | may_be::kObject)) != may_be::kString) {
        return send.opcode == Opcode::SEND_VAL || send.opcode == Opcode::SEND_VAR ? 0 : kComplain;
    }
    return unless_object(argument.mask, kComplain);
}

// A string offset and `.=` make strings of objects. So does a typed reference among the elements, which
// kUseReferences has to stand for.
Effects of_element_write(const Op& op, const OperandTypes& types) {
    const ValueType& container = types[0];
    const bool appends =
        op.opcode == Opcode::ASSIGN_DIM_OP && static_cast<Opcode>(op.extended) == Opcode::CONCAT;
    TypeMask called = container.mask;
    if (appends || (container.mask & may_be::kString) != 0) called |= types[2].mask;
    if (appends) called |= container.elements;
    return unless_object(
        called, (container.elements & may_be::kReference) != 0 ? kComplain | kUseReferences : kComplain);
}

// The function releases its arguments when it returns.
Effects of_received(const InferredTypes& types, const Op& receive) {
    const Parameter& parameter = types.function().declaration.parameters[receive.op1.index];
    return may_reach_object(values_of(parameter.type, types.function().scope, {})) ? kFreeIdentity : 0;
}

Effects of_type_check(const TypeDeclaration& declared) {
    if (declared.plain_mask() == may_be::kAny) return kThrow;
    return (declared.mask & may_be::kCallable) != 0 ? kComplain | kLoadCode : kComplain;
}

Effects of_opcode(const Bytecode& code, const InferredTypes& inferred, const Op& op,
                  const OperandTypes& types) {
    using enum Opcode;
    const FunctionDeclaration& declaration = inferred.function().declaration;
    const TypeMask operands = types[0].mask | types[1].mask | types[2].mask;
    switch (op.opcode) {
    case IS_IDENTICAL:
    case IS_NOT_IDENTICAL:
    case CASE_STRICT:
    case BOOL:
    case BOOL_NOT:
    case BOOL_XOR:
    case TYPE_CHECK:
    case QM_ASSIGN:
    case FREE:
    case ASSIGN:
    case UNSET_CV:
    case JMPZ:
    case JMPNZ:
    case JMPZ_EX:
    case JMPNZ_EX:
    case JMP_SET:
    case COALESCE:
    case JMP_NULL:
    case MATCH:
    case RETURN:
    case FAST_CALL:
        return 0;
    case ADD:
    case SUB:
    case MUL:
    case PRE_INC:
    case PRE_DEC:
    case POST_INC:
    case POST_DEC:
        return is_within(operands, may_be::kInt | may_be::kFloat) ? 0 : kComplain;
    case DIV:
    case MOD:
    case POW:
    case SL:
    case SR:
    case BW_OR:
    case BW_AND:
    case BW_XOR:
    case BW_NOT:
    case INIT_ARRAY:
    case ADD_ARRAY_ELEMENT:
    case INSTANCEOF:
    case ARRAY_KEY_EXISTS:
    case THROW:
    case CATCH:
    case FAST_RET:
    case MATCH_ERROR:
    case DISCARD_CALL:
    case RECV_VARIADIC:
        return kComplain;
    case CONCAT:
    case ROPE_INIT:
    case ASSIGN_OP:
        return unless_object(
            operands,
            is_within(operands, may_be::kString | may_be::kInt) && op.opcode != ASSIGN_OP ? 0 : kComplain);
    case CAST:
    case STRLEN:
    case COUNT:
    case ADD_ARRAY_UNPACK:
    case FE_RESET_R:
    case FE_FETCH_R:
    case FETCH_DIM_R:
    case FETCH_DIM_IS:
    case FETCH_DIM_W:
    case FETCH_DIM_RW:
    case FETCH_DIM_UNSET:
    case FETCH_LIST_R:
    case UNSET_DIM:
    case ISSET_ISEMPTY_DIM_OBJ:
        return unless_object(types[0].mask, (types[0].elements & may_be::kReference) != 0
                                                ? kComplain | kUseReferences
                                                : kComplain);
    case ASSIGN_DIM:
    case ASSIGN_DIM_OP:
        return of_element_write(op, types);
    case IS_EQUAL:
    case IS_NOT_EQUAL:
    case IS_SMALLER:
    case IS_SMALLER_OR_EQUAL:
    case SPACESHIP:
    case CASE:
        return may_reach_object(types[0]) || may_reach_object(types[1]) ? kDoAnything : 0;
    case ECHO:
        return unless_object(operands, kPrint | kWarn);
    case FETCH_OBJ_R:
    case FETCH_OBJ_IS:
    case ISSET_ISEMPTY_PROP_OBJ:
        return of_property_access(code, inferred, op, types[0], kReadProperties);
    case FETCH_OBJ_W:
    case FETCH_OBJ_RW:
    case FETCH_OBJ_UNSET:
    case INCDEC_OBJ:
    case UNSET_OBJ:
    case ASSIGN_OBJ:
        return unless_object(types[2].mask, of_property_access(code, inferred, op, types[0],
                                                               kReadProperties | kWriteProperties));
    case FETCH_STATIC_PROP_R:
    case FETCH_STATIC_PROP_IS:
    case FETCH_STATIC_PROP_W:
    case FETCH_STATIC_PROP_RW:
    case ASSIGN_STATIC_PROP:
    case INCDEC_STATIC_PROP:
        return unless_object(types[1].mask | types[2].mask,
                             kTouchGlobals | kLoadCode | kUseReferences | kFreeIdentity | kComplain);
    case BIND_GLOBAL:
        return kTouchGlobals;
    case FETCH_CONSTANT:
        return kComplain;
    case FETCH_CLASS_CONSTANT:
        return kLoadCode | kComplain;
    case INIT_FCALL_BY_NAME:
    case INIT_METHOD_CALL:
    case INIT_STATIC_METHOD_CALL:
        return inferred.callee(op.result).function != nullptr ? kThrow : kDoAnything;
    case NEW:
        return inferred.callee(op.op2).function != nullptr ? kLoadCode | kComplain : kDoAnything;
    case SEND_VAL:
    case SEND_VAL_EX:
    case SEND_VAR:
    case SEND_VAR_EX:
    case SEND_REF:
    case SEND_VAR_NO_REF_EX:
        return of_send(inferred.callee(op.op3), op, types[0]);
    case DO_FCALL:
    case DO_UCALL:
    case DO_ICALL:
        return 0;
    case RECV:
    case RECV_INIT:
        return of_type_check(declaration.parameters[op.op1.index].type);
    case VERIFY_RETURN_TYPE:
        if (!op.op1.is_none() && inferred.rules().passes_return_check(types[0])) return 0;
        return unless_object((declaration.return_type.mask & may_be::kString) != 0 ? types[0].mask : 0,
                             of_type_check(declaration.return_type));
    default:
        return info(op.opcode).can_throw() ? kDoAnything : 0;
    }
}

Effects of_builtin(const Function& builtin) {
    if ((builtin.declaration.traits & kNeverCallsBack) == 0) return kDoAnything;
    const bool takes_plain_data = std::ranges::all_of(
        builtin.declaration.parameters,
        [](const Parameter& parameter) { return is_within(parameter.type.plain_mask(), kPlainData); });
    return takes_plain_data ? kComplain : kComplain | kFreeIdentity;
}

} // namespace

Effects effects_of_op(const Bytecode& code, const InferredTypes& types, uint32_t op) {
    const Op& subject = code.ops[op];
    OperandTypes operands;
    const std::array<OperandUse, 3> uses = operands_of(subject);
    for (size_t at = 0; at < operands.size(); ++at) {
        const Operand operand = uses[at].operand;
        const bool is_call =
            operand.is_temporary() && code.temporaries[operand.index].kind == TemporaryKind::Call;
        if (!is_call && uses[at].use != Use::Define) operands[at] = types.type_of_operand(op, at);
    }
    // What a parameter holds before its RECV says nothing.
    const bool receives = subject.opcode == Opcode::RECV || subject.opcode == Opcode::RECV_INIT;
    const Effects of_values = receives ? of_received(types, subject) : of_operands(subject, operands);
    return of_values | of_opcode(code, types, subject, operands);
}

Effects effects_of(const Function& function) {
    Effects effects = 0;
    std::vector<const Function*> reached = {&function};
    for (size_t next = 0; next < reached.size() && effects != kDoAnything; ++next) {
        if (reached[next]->is_builtin()) {
            effects |= of_builtin(*reached[next]);
            continue;
        }
        const CallGraphNode& node = call_graph_node_of(*reached[next]);
        effects |= node.own_effects;
        for (const Callee& callee : node.callees) {
            if (!callee.is_exact() || reached.size() > kMostFunctionsFollowed) return kDoAnything;
            if (std::count(reached.begin(), reached.end(), callee.function) == 0)
                reached.push_back(callee.function);
        }
    }
    return effects;
}

Effects effects_of(const Callee& callee) {
    return callee.is_exact() ? effects_of(*callee.function) : kDoAnything;
}

} // namespace calf
