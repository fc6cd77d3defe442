#include "optimizer/type_inference.h"

#include <utility>

namespace calf {

// Types only grow, and have few bits, so each node is passed on a bounded number of times.
class InferredTypes::Solver {
public:
    Solver(InferredTypes& inferred, const TypeRules& rules)
        : inferred_(inferred),
          code_(inferred.code_),
          ssa_(inferred.ssa_),
          rules_(rules),
          ops_using_(inferred.types_.size()),
          phis_using_(inferred.types_.size()),
          is_grown_(inferred.types_.size(), 0) {}

    void solve() {
        for (uint32_t definition = 0; definition < ssa_.definition_count(); ++definition) {
            for (const uint32_t source : ssa_.sources(definition)) {
                phis_using_.add(source, definition);
            }
        }
        for (uint32_t variable = 0; variable < code_.variables.size(); ++variable) {
            widen(variable, rules_.on_entry(variable));
        }
        // An op is watched only from its first evaluation on, so code without loops is evaluated once.
        for (uint32_t op = 0; op < code_.ops.size(); ++op) {
            propagate();
            watch_operands(op);
            evaluate(op);
        }
        propagate();
    }

private:
    void watch_operands(uint32_t op) {
        for (size_t operand = 0; operand < std::tuple_size_v<OperandTypes>; ++operand) {
            const uint32_t node = inferred_.node_used_by(op, operand);
            if (node != kNoIndex) ops_using_.add(node, op);
        }
    }

    void evaluate(uint32_t index) {
        const Op& op = code_.ops[index];
        const OperandTypes types = {inferred_.of_operand(index, 0), inferred_.of_operand(index, 1),
                                    inferred_.of_operand(index, 2)};
        if (op.result.is_temporary()) widen(inferred_.node_of(op.result), rules_.of_result(op, types));
        const std::array<OperandUse, 3> operands = operands_of(op);
        for (size_t at = 0; at < operands.size(); ++at) {
            const auto& [operand, use] = operands[at];
            if (ssa_.defined_by(index, at) != kNoIndex) {
                widen(ssa_.defined_by(index, at), rules_.of_redefined(op, at, types));
            } else if (operand.is_temporary() && use == Use::Coerce) {
                widen(inferred_.node_of(operand), rules_.of_redefined(op, at, types));
            } else if (operand.is_temporary() && use == Use::Define) {
                widen(inferred_.node_of(operand), may_be::kAny);
            }
        }
    }

    void widen(uint32_t node, TypeMask types) {
        TypeMask& known = inferred_.types_[node];
        if ((types & ~known) == 0) return;
        known |= types;
        if (std::exchange(is_grown_[node], 1) == 0) grown_.push_back(node);
    }

    void propagate() {
        while (!grown_.empty()) {
            const uint32_t node = grown_.back();
            grown_.pop_back();
            is_grown_[node] = 0;
            for (const uint32_t phi : phis_using_[node]) {
                widen(phi, inferred_.types_[node]);
            }
            for (const uint32_t op : ops_using_[node]) {
                evaluate(op);
            }
        }
    }

    InferredTypes& inferred_;
    const Bytecode& code_;
    const Ssa& ssa_;
    const TypeRules& rules_;
    IndexLists ops_using_;
    IndexLists phis_using_;
    std::vector<uint8_t> is_grown_;
    std::vector<uint32_t> grown_;
};

InferredTypes::InferredTypes(const Bytecode& code, const Ssa& ssa, const TypeRules& rules)
    : code_(code), ssa_(ssa), types_(ssa.definition_count() + code.temporaries.size(), 0) {
    // No op defines the exception that a handler receives.
    for (const Handler& handler : code.handlers) {
        types_[node_of({OperandKind::Temporary, handler.temporary})] = may_be::kAny;
    }
    Solver(*this, rules).solve();
}

uint32_t InferredTypes::node_used_by(uint32_t op, size_t operand) const {
    const Operand used = operands_of(code_.ops[op])[operand].operand;
    return used.is_temporary() ? node_of(used) : ssa_.used_by(op, operand);
}

TypeMask InferredTypes::of_operand(uint32_t op, size_t operand) const {
    const Operand used = operands_of(code_.ops[op])[operand].operand;
    switch (used.kind) {
    case OperandKind::Const:
        return mask_of(code_.constants[used.index].type());
    case OperandKind::Temporary:
        return types_[node_of(used)];
    case OperandKind::Variable:
        return types_[ssa_.used_by(op, operand)];
    case OperandKind::This:
        return may_be::kObject;
    default:
        return may_be::kAny;
    }
}

void drop_proven_return_checks(Bytecode& code, Ssa& ssa, const InferredTypes& types, const TypeRules& rules) {
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        const Op& op = code.ops[index];
        if (op.opcode != Opcode::VERIFY_RETURN_TYPE || op.op1.is_none()) continue;
        if (rules.passes_return_check(types.of_operand(index, 0))) ssa.remove_op(code, index);
    }
}

} // namespace calf
