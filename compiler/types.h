#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// Resolves a declared type, and refuses those that are redundant or make no sense.
TypeDeclaration compile_type(const Scope& scope, const ast::Type& type);

// Whether the literal `value` may be the default for `type`. An int for a float is converted.
bool accepts_default(const TypeDeclaration& type, Value& value);

void check_generator_return_type(const FileContext& file, const TypeDeclaration& type);

} // namespace calf::compiler
