#pragma once

#include <cstdint>
#include <vector>

#include "optimizer/ssa.h"
#include "optimizer/type_rules.h"

namespace calf {

// The types that each definition of a variable and each temporary may have. It holds only where nothing
// reaches the variables by name.
//
// Types and callees are solved together: a receiver's class names the method, which tells what is sent by
// value and what comes back, which gives the next receiver's class.
class InferredTypes {
public:
    InferredTypes(const Function& function, const Bytecode& code, const Ssa& ssa, Callees& callees);

    // Of operand 0, 1 or 2, before the op runs.
    ValueType type_of_operand(uint32_t op, size_t operand) const;
    TypeMask of_operand(uint32_t op, size_t operand) const { return type_of_operand(op, operand).mask; }
    const ValueType& of_definition(uint32_t definition) const { return types_[definition]; }
    const ValueType& of_temporary(Operand temporary) const { return types_[node_of(temporary)]; }
    // Of everything that the function returns.
    ValueType of_returned() const;

    const Function& function() const { return function_; }
    const Callee& callee(Operand call) const { return callees_[call]; }
    const TypeRules& rules() const { return rules_; }

private:
    class Solver;

    // Definitions and temporaries are numbered together, as nodes.
    uint32_t node_of(Operand temporary) const { return ssa_.definition_count() + temporary.index; }

    const Function& function_;
    const Bytecode& code_;
    const Ssa& ssa_;
    Callees& callees_;
    const TypeRules rules_;
    std::vector<ValueType> types_;
};

// Whether the ops show every use of the variables. A script's are globals, or its includer's.
bool has_private_variables(const Function& function, const Bytecode& code, const Callees& callees);

} // namespace calf
