#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// Holds a method with a magic name to the signature that PHP demands. Any other method passes.
void check_magic_method(const Scope& scope, const FunctionDeclaration& method);

} // namespace calf::compiler
