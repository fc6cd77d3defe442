#include "optimizer/type_inference.h"

#include <algorithm>
#include <utility>

namespace calf {
namespace {

bool changes_temporary(const Op& op, size_t operand) {
    const bool builds_array = op.opcode == Opcode::ADD_ARRAY_ELEMENT || op.opcode == Opcode::ADD_ARRAY_UNPACK;
    return (builds_array && operand == 2) || info(op.opcode).operands[operand] == Use::Coerce;
}

bool reaches_locals_by_name(const Op& op) {
    const bool is_global = (op.flags & kGlobal) != 0 || op.opcode == Opcode::FETCH_GLOBALS;
    return info(op.opcode).effect == Effect::SeesVariables && !is_global;
}

} // namespace

// Types start empty and only grow, by a bit or a parent class, so each node is passed on a bounded number of
// times.
class InferredTypes::Solver {
public:
    explicit Solver(InferredTypes& inferred)
        : inferred_(inferred),
          code_(inferred.code_),
          ssa_(inferred.ssa_),
          rules_(inferred.rules_),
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
        // No op defines the exception that a handler receives.
        for (const Handler& handler : code_.handlers) {
            widen(inferred_.node_of({OperandKind::Temporary, handler.temporary}), kAnyValue);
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
        const std::array<OperandUse, 3> operands = operands_of(code_.ops[op]);
        for (size_t at = 0; at < operands.size(); ++at) {
            const auto& [operand, use] = operands[at];
            if (operand.is_variable()) ops_using_.add(ssa_.used_by(op, at), op);
            if (operand.is_temporary() && use != Use::Define) ops_using_.add(inferred_.node_of(operand), op);
        }
    }

    void evaluate(uint32_t index) {
        const Op& op = code_.ops[index];
        const std::array<OperandUse, 3> operands = operands_of(op);
        OperandTypes types;
        for (size_t at = 0; at < operands.size(); ++at) {
            if (operands[at].operand.is_none() || operands[at].use == Use::Define) continue;
            types[at] = inferred_.type_of_operand(index, at);
            if (types[at].mask == 0) return; // As far as is known yet, the op never runs.
        }
        if (op.opcode == Opcode::INIT_METHOD_CALL && op.op1.kind != OperandKind::This) {
            inferred_.callees_.refine(op, types[0]);
        }
        if (op.result.is_temporary()) widen(inferred_.node_of(op.result), rules_.of_result(op, types));
        for (size_t at = 0; at < operands.size(); ++at) {
            const auto& [operand, use] = operands[at];
            if (ssa_.defined_by(index, at) != kNoIndex) {
                widen(ssa_.defined_by(index, at), rules_.of_changed(op, at, types));
            } else if (operand.is_temporary() && use == Use::Define) {
                widen(inferred_.node_of(operand), rules_.of_second_result(op, types));
            } else if (operand.is_temporary() && changes_temporary(op, at)) {
                widen(inferred_.node_of(operand), rules_.of_changed(op, at, types));
            }
        }
    }

    void widen(uint32_t node, const ValueType& type) {
        ValueType& known = inferred_.types_[node];
        const ValueType joined = join(known, type);
        if (joined == known) return;
        known = joined;
        if (std::exchange(is_grown_[node], 1) == 0) grown_.push_back(node);
    }

    void propagate() {
        while (!grown_.empty()) {
            const uint32_t node = grown_.back();
            grown_.pop_back();
            is_grown_[node] = 0;
            const ValueType type = inferred_.types_[node];
            for (const uint32_t phi : phis_using_[node]) {
                const auto [test, holds] = ssa_.narrowing(phi);
                widen(phi, test == kNoIndex ? type : rules_.narrowed(type, code_.ops[test], holds));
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

InferredTypes::InferredTypes(const Function& function, const Bytecode& code, const Ssa& ssa, Callees& callees)
    : function_(function),
      code_(code),
      ssa_(ssa),
      callees_(callees),
      rules_(function, code, callees),
      types_(ssa.definition_count() + code.temporaries.size()) {
    Solver(*this).solve();
}

ValueType InferredTypes::type_of_operand(uint32_t op, size_t operand) const {
    const Op& user = code_.ops[op];
    const Operand used = operand == 0 ? user.op1 : operand == 1 ? user.op2 : user.op3;
    switch (used.kind) {
    case OperandKind::None:
        return {};
    case OperandKind::Const:
        return type_of_constant(code_.constants[used.index]);
    case OperandKind::Temporary:
        return of_temporary(used);
    case OperandKind::Variable:
        return of_definition(ssa_.used_by(op, operand));
    case OperandKind::This:
        return type_of_this(function_);
    default:
        return kAnyValue;
    }
}

ValueType InferredTypes::of_returned() const {
    ValueType returned;
    for (uint32_t op = 0; op < code_.ops.size(); ++op) {
        if (code_.ops[op].opcode == Opcode::RETURN)
            returned = join(returned, value_of(type_of_operand(op, 0)));
    }
    return returned;
}

bool has_private_variables(const Function& function, const Bytecode& code, const Callees& callees) {
    return function.declaration.kind != FunctionDeclaration::Kind::Script && !callees.may_see_caller() &&
           std::none_of(code.ops.begin(), code.ops.end(), reaches_locals_by_name);
}

} // namespace calf
