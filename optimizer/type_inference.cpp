#include "optimizer/type_inference.h"

#include <algorithm>
#include <span>
#include <utility>

namespace calf {
namespace {

bool changes_temporary(const Op& op, Access access) {
    const bool builds_array = op.opcode == Opcode::ADD_ARRAY_ELEMENT || op.opcode == Opcode::ADD_ARRAY_UNPACK;
    return (builds_array && access.position == 2) || access.use == Use::Coerce;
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
          phis_using_(ssa_.definition_count()),
          nodes_(inferred.types_.size()) {}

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
        const auto op_count = static_cast<uint32_t>(code_.ops.size());
        while (reached_ < op_count) {
            if (!grown_.empty()) propagate();
            if (gives_types(reached_++)) evaluate(reached_ - 1);
        }
        propagate();
    }

private:
    struct Node {
        bool was_used = false; // By an op that was evaluated.
        bool is_grown = false; // And is in grown_.
    };

    bool gives_types(uint32_t index) const {
        const Op& op = code_.ops[index];
        if (op.result.is_temporary()) return true;
        bool gives = false;
        for_each_operand(op, OperandKind::Variable, [&](Access access) {
            gives = gives || ssa_.defined_by(index, access.position) != kNoIndex;
        });
        for_each_operand(op, OperandKind::Temporary, [&](Access access) {
            gives = gives || access.use == Use::Define || changes_temporary(op, access);
        });
        return gives;
    }

    template <typename Visit>
    void for_each_used_node(uint32_t index, Visit visit) const {
        const Op& op = code_.ops[index];
        for_each_operand(op, OperandKind::Variable,
                         [&](Access access) { visit(ssa_.used_by(index, access.position)); });
        for_each_operand(op, OperandKind::Temporary, [&](Access access) {
            if (access.use != Use::Define) visit(node_of(access));
        });
    }

    uint32_t node_of(Access temporary) const {
        return inferred_.node_of({OperandKind::Temporary, temporary.index});
    }

    // Only a loop makes a type grow after it was used, so most functions never ask this.
    IndexLists::List ops_using(uint32_t node) {
        if (watched_ == 0) ops_using_.add_keys(nodes_.size());
        for (; watched_ < reached_; ++watched_) {
            if (!gives_types(watched_)) continue;
            for_each_used_node(watched_, [this](uint32_t used) { ops_using_.add(used, watched_); });
        }
        return ops_using_[node];
    }

    // False if, as far as is known yet, the op never runs.
    bool read_operand(uint32_t index, size_t position, Operand operand, ValueType& type) {
        if (operand.is_variable() || operand.is_temporary()) {
            const uint32_t node =
                operand.is_variable() ? ssa_.used_by(index, position) : inferred_.node_of(operand);
            nodes_[node].was_used = true;
            type = inferred_.types_[node];
        } else if (!operand.is_none()) {
            type = inferred_.type_of_operand(index, position);
        }
        return operand.is_none() || type.mask != 0;
    }

    void evaluate(uint32_t index) {
        const Op& op = code_.ops[index];
        OperandTypes types;
        if (!read_operand(index, 0, op.op1, types[0])) return;
        if (!has_second_result(op) && !read_operand(index, 1, op.op2, types[1])) return;
        if (!read_operand(index, 2, op.op3, types[2])) return;

        if (op.opcode == Opcode::INIT_METHOD_CALL && op.op1.kind != OperandKind::This) {
            inferred_.callees_.refine(op, types[0]);
        }
        if (op.result.is_temporary()) widen(inferred_.node_of(op.result), rules_.of_result(op, types));
        for_each_operand(op, OperandKind::Variable, [&](Access access) {
            const uint32_t definition = ssa_.defined_by(index, access.position);
            if (definition != kNoIndex) widen(definition, rules_.of_changed(op, access.position, types));
        });
        for_each_operand(op, OperandKind::Temporary, [&](Access access) {
            if (access.use == Use::Define) widen(node_of(access), rules_.of_second_result(op, types));
            if (changes_temporary(op, access))
                widen(node_of(access), rules_.of_changed(op, access.position, types));
        });
    }

    bool feeds_phi(uint32_t node) const {
        return node < ssa_.definition_count() && !phis_using_[node].is_empty();
    }

    void widen(uint32_t node, const ValueType& type) {
        ValueType& known = inferred_.types_[node];
        if (known.mask == 0 && known.elements == 0) {
            if (type.mask == 0) return;
            known = type;
        } else {
            const ValueType joined = join(known, type);
            if (joined == known) return;
            known = joined;
        }
        const bool has_users = nodes_[node].was_used || feeds_phi(node);
        if (has_users && !std::exchange(nodes_[node].is_grown, true)) grown_.push_back(node);
    }

    void propagate() {
        while (!grown_.empty()) {
            const uint32_t node = grown_.pop_back();
            nodes_[node].is_grown = false;
            if (feeds_phi(node)) widen_phis(node);
            if (!nodes_[node].was_used) continue;
            for (const uint32_t op : ops_using(node)) {
                evaluate(op);
            }
        }
    }

    void widen_phis(uint32_t source) {
        const ValueType type = inferred_.types_[source];
        for (const uint32_t phi : phis_using_[source]) {
            const auto [test, holds] = ssa_.narrowing(phi);
            widen(phi, test == kNoIndex ? type : rules_.narrowed(type, code_.ops[test], holds));
        }
    }

    InferredTypes& inferred_;
    const Bytecode& code_;
    const Ssa& ssa_;
    const TypeRules& rules_;
    IndexLists phis_using_;
    IndexLists ops_using_;
    SmallVector<Node, 128> nodes_;
    Indexes grown_;
    uint32_t reached_ = 0; // The ops before this one have been evaluated,
    uint32_t watched_ = 0; // and those before this one are in ops_using_.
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
    const std::span<const Op> ops = code_.ops;
    for (uint32_t op = 0; op < ops.size(); ++op) {
        if (ops[op].opcode == Opcode::RETURN) returned = join(returned, value_of(type_of_operand(op, 0)));
    }
    return returned;
}

bool has_private_variables(const Function& function, const Bytecode& code, const Callees& callees) {
    return function.declaration.kind != FunctionDeclaration::Kind::Script && !callees.may_see_caller() &&
           std::none_of(code.ops.begin(), code.ops.end(), reaches_locals_by_name);
}

} // namespace calf
