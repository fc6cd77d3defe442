#include "optimizer/constants.h"

#include <optional>
#include <span>
#include <utility>

#include "runtime/operations/comparison.h"
#include "runtime/operations/operators.h"

namespace calf {
namespace {

// Repeated `$a = $b . $b` must not grow the constants without bound.
constexpr size_t kLongestFoldedString = 256;

std::optional<Value> fold_numbers(Opcode opcode, const Value& left, const Value& right) {
    switch (opcode) {
    case Opcode::ADD:
        return add(left, right);
    case Opcode::SUB:
        return subtract(left, right);
    case Opcode::MUL:
        return multiply(left, right);
    case Opcode::IS_EQUAL:
        return loosely_equal(left, right);
    case Opcode::IS_NOT_EQUAL:
        return !loosely_equal(left, right);
    case Opcode::IS_SMALLER:
        return compare(left, right) < 0;
    case Opcode::IS_SMALLER_OR_EQUAL:
        return compare(left, right) <= 0;
    default:
        return std::nullopt;
    }
}

// Only what can neither warn nor throw, and depends on no setting.
std::optional<Value> fold(Opcode opcode, const Value& left, const Value& right) {
    if (opcode == Opcode::IS_IDENTICAL) return strictly_equal(left, right);
    if (opcode == Opcode::IS_NOT_IDENTICAL) return !strictly_equal(left, right);
    if (left.is_number() && right.is_number()) return fold_numbers(opcode, left, right);
    if (opcode != Opcode::CONCAT || !left.is_string() || !right.is_string()) return std::nullopt;
    if (left.as_string().size() + right.as_string().size() > kLongestFoldedString) return std::nullopt;
    return concat(left, right);
}

bool is_binary_operator(Opcode opcode) {
    switch (opcode) {
    case Opcode::ADD:
    case Opcode::SUB:
    case Opcode::MUL:
    case Opcode::DIV:
    case Opcode::MOD:
    case Opcode::CONCAT:
        return true;
    default:
        return has_trait(opcode, trait::Compares);
    }
}

// One pass in the order of the ops: a constant does not go through a phi.
class ConstantPropagation {
public:
    ConstantPropagation(Bytecode& code, Ssa& ssa, const InferredTypes& types)
        : code_(code), ssa_(ssa), types_(types), constant_of_(ssa.definition_count()) {}

    bool run() {
        for (Op& op : code_.ops) {
            visit(op);
            ++at_;
        }
        return decides_branch_;
    }

private:
    void visit(Op& op) {
        switch (op.opcode) {
        case Opcode::JMPZ:
        case Opcode::JMPNZ:
            substitute(op.op1, 0);
            decides_branch_ = decides_branch_ || op.op1.is_const();
            break;
        case Opcode::RETURN:
        case Opcode::ECHO:
        case Opcode::QM_ASSIGN:
            substitute(op.op1, 0);
            break;
        case Opcode::ASSIGN:
            substitute(op.op2, 1);
            if (op.op1.is_variable() && op.op2.is_const() &&
                (types_.of_operand(at_, 0) & may_be::kReference) == 0) {
                constant_of_[ssa_.defined_by(at_, 0)] = op.op2;
            }
            break;
        case Opcode::TYPE_CHECK:
            visit_type_check(op);
            break;
        case Opcode::BOOL:
            drop_needless_conversion(op, may_be::kBool);
            break;
        case Opcode::CAST:
            drop_needless_conversion(op, mask_of(static_cast<Type>(op.extended)));
            break;
        default:
            if (is_binary_operator(op.opcode)) visit_operator(op);
        }
    }

    // The constant that an operand of the current op holds, or none.
    Operand constant_in(Operand operand, size_t position) const {
        if (operand.is_const()) return operand;
        if (operand.is_variable()) return constant_of_[ssa_.used_by(at_, position)];
        const bool was_just_computed = at_ == after_computed_ && code_.ops[at_ - 1].result == operand;
        return was_just_computed ? code_.ops[at_ - 1].op1 : Operand{};
    }

    void substitute(Operand& operand, size_t position) {
        const Operand constant = constant_in(operand, position);
        if (!constant.is_const()) return;
        if (operand.is_temporary()) ssa_.remove_op(code_, at_ - 1);
        operand = constant;
    }

    void visit_operator(Op& op) {
        const Operand left = constant_in(op.op1, 0);
        const Operand right = constant_in(op.op2, 1);
        std::optional<Value> result;
        if (left.is_const() && right.is_const()) {
            result = fold(op.opcode, code_.constants[left.index], code_.constants[right.index]);
            if (!result) return; // The VM has no fast handler for two constants.
        }
        substitute(op.op1, 0);
        substitute(op.op2, 1);
        if (result) give_constant(op, std::move(*result));
    }

    void visit_type_check(Op& op) {
        if (!op.op1.is_variable() || (types_.of_operand(at_, 0) & may_be::kUndef) != 0) return;
        const TypeMask outcome = types_.of_temporary(op.result).mask;
        if (outcome == may_be::kTrue || outcome == may_be::kFalse)
            give_constant(op, outcome == may_be::kTrue);
    }

    // T2 = BOOL T1  =>  T2 = QM_ASSIGN T1, which coalesce_arms() then removes
    void drop_needless_conversion(Op& op, TypeMask wanted) {
        if (op.op1.is_temporary() && is_within(types_.of_operand(at_, 0), wanted))
            replace_by_copy(op, op.op1);
    }

    // T = ADD int(1) int(2)  =>  T = QM_ASSIGN int(3), which the next op may then absorb
    void give_constant(Op& op, Value value) {
        replace_by_copy(op, add_constant(code_, std::move(value)));
        after_computed_ = at_ + 1;
    }

    Bytecode& code_;
    Ssa& ssa_;
    const InferredTypes& types_;
    SmallVector<Operand, 64> constant_of_; // For each definition.
    uint32_t at_ = 0;
    uint32_t after_computed_ = kNoIndex;
    bool decides_branch_ = false;
};

} // namespace

bool propagate_constants(Bytecode& code, Ssa& ssa, const InferredTypes& types) {
    return ConstantPropagation(code, ssa, types).run();
}

void remove_dead_stores(Bytecode& code, Ssa& ssa, const InferredTypes& types) {
    const size_t parameter_count = types.function().declaration.parameters.size(); // A trace reads those.
    const std::span<const Op> ops = code.ops;
    Flags is_read;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        const Op& op = ops[index];
        if (op.opcode != Opcode::ASSIGN || !op.op2.is_const() || !op.result.is_none()) continue;
        if (!op.op1.is_variable() || op.op1.index < parameter_count) continue;
        if ((types.of_operand(index, 0) & may_be::kCounted) != 0) continue;
        if (is_read.empty()) is_read = ssa.find_read_definitions(code);
        if (!is_read[ssa.defined_by(index, 0)]) ssa.remove_op(code, index);
    }
}

} // namespace calf
