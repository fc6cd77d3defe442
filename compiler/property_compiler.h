#pragma once

#include "compiler/context.h"

// Both add properties to the class of `scope`.
namespace calf::compiler {

void compile_properties(const Scope& scope, const ast::Properties& group);
PropertyDeclaration& promote_parameter(const Scope& scope, const ast::Parameter& source,
                                       const Parameter& compiled);

} // namespace calf::compiler
