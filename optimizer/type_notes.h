#pragma once

#include "optimizer/type_inference.h"

// Inferred types, written into the bytecode for people and tests to check.
namespace calf {

// Sets Op::type, which the dump shows, wherever something is known.
void note_types(Bytecode& code, const Ssa& ssa, const InferredTypes& types);

// Puts a CHECK_TYPE before each use of a variable or a temporary. This moves the ops, so it comes last.
void add_type_checks(Bytecode& code, const InferredTypes& types);

} // namespace calf
