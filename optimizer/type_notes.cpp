#include "optimizer/type_notes.h"

#include <utility>
#include <vector>

#include "optimizer/dead_code.h"

namespace calf {
namespace {

uint32_t add_type(Bytecode& code, const ValueType& type) {
    code.types.push_back(type);
    return static_cast<uint32_t>(code.types.size() - 1);
}

bool is_informative(const ValueType& type) {
    return (type.mask & may_be::kAny) != may_be::kAny;
}

bool is_value(const Bytecode& code, Operand operand) {
    return operand.is_temporary() && code.temporaries[operand.index].kind == TemporaryKind::Value;
}

// Nothing may come between the RECVs, and a loop's state is not the value whose type it has.
bool has_checkable_operands(Opcode opcode) {
    return opcode != Opcode::RECV && opcode != Opcode::RECV_INIT && opcode != Opcode::RECV_VARIADIC &&
           opcode != Opcode::FE_FETCH_R && opcode != Opcode::FREE;
}

// A temporary of unknown type may hold a place, and a variable that is overwritten may have been moved from.
bool is_checkable(const Bytecode& code, const OperandUse& operand, const ValueType& type) {
    if (operand.use == Use::Define || operand.use == Use::Overwrite) return false;
    return operand.operand.is_variable() || (is_value(code, operand.operand) && is_informative(type));
}

} // namespace

void note_types(Bytecode& code, const Ssa& ssa, const InferredTypes& types) {
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        Op& op = code.ops[index];
        const uint32_t definition = ssa.defined_by(index, 0);
        ValueType type = kAnyValue;
        if (is_value(code, op.result)) {
            type = types.of_temporary(op.result);
        } else if (definition != kNoIndex && info(op.opcode).operands[0] != Use::Coerce) {
            type = types.of_definition(definition);
        }
        if (is_informative(type)) op.type = add_type(code, type);
    }
}

void add_type_checks(Bytecode& code, const InferredTypes& types) {
    std::vector<Op> checked;
    std::vector<uint32_t> new_index;
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        const Op& op = code.ops[index];
        new_index.push_back(static_cast<uint32_t>(checked.size()));
        const std::array<OperandUse, 3> operands = operands_of(op);
        for (size_t at = 0; at < operands.size() && has_checkable_operands(op.opcode); ++at) {
            const ValueType type = types.type_of_operand(index, at);
            if (!is_checkable(code, operands[at], type)) continue;
            checked.push_back({.opcode = Opcode::CHECK_TYPE,
                               .op1 = operands[at].operand,
                               .extended = add_type(code, type),
                               .handler = op.handler,
                               .line = op.line});
        }
        checked.push_back(op);
    }
    code.ops = std::move(checked);
    renumber_targets(code, new_index);
}

} // namespace calf
