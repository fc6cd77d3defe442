#pragma once

#include <cstdint>
#include <vector>

#include "optimizer/ssa.h"
#include "optimizer/type_rules.h"

namespace calf {

// The types that each definition of a variable and each temporary may have: the least solution of the rules.
// It holds only where nothing reaches the variables by name.
class InferredTypes {
public:
    InferredTypes(const Bytecode& code, const Ssa& ssa, const TypeRules& rules);

    // Of operand 0, 1 or 2, before the op runs.
    TypeMask of_operand(uint32_t op, size_t operand) const;

private:
    class Solver;

    // Definitions and temporaries are numbered together, as nodes.
    uint32_t node_of(Operand temporary) const { return ssa_.definition_count() + temporary.index; }
    uint32_t node_used_by(uint32_t op, size_t operand) const;

    const Bytecode& code_;
    const Ssa& ssa_;
    std::vector<TypeMask> types_;
};

// Removes each VERIFY_RETURN_TYPE whose operand is proven to pass.
void drop_proven_return_checks(Bytecode& code, Ssa& ssa, const InferredTypes& types, const TypeRules& rules);

} // namespace calf
