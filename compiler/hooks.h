#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// Compiles each hook as a method, and gives it to the property. `type` is the property's, if it has one.
void compile_hooks(const Scope& scope, const ast::Hooks& hooks, const ast::Type* type,
                   PropertyDeclaration& property);

} // namespace calf::compiler
