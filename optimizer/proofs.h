#pragma once

#include "optimizer/type_inference.h"

// Run-time checks that inferred types make needless.
namespace calf {

// Removes each VERIFY_RETURN_TYPE whose operand is proven to pass. Returns whether it removed any.
bool drop_proven_return_checks(Bytecode& code, Ssa& ssa, const InferredTypes& types);

// Tells each DO how many of its first arguments need no check, so that it enters the callee past their RECVs.
void count_proven_arguments(Bytecode& code, const InferredTypes& types);

// Tells each RETURN how many of the last variables never hold anything to release.
void count_uncounted_variables(Bytecode& code, const Ssa& ssa, const InferredTypes& types);

} // namespace calf
