#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// Adds the class to the unit, and gives its index there.
uint32_t compile_class(const Scope& outer, const ast::Class& source, bool is_top_level);

// Adds a property to the class of `scope`: a declared one, or a promoted parameter.
void declare_property(const Scope& scope, PropertyDeclaration property);

Modifiers to_modifiers(ast::Modifiers written);

} // namespace calf::compiler
