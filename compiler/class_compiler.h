#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// Adds the class to the unit, and gives its index there.
uint32_t compile_class(const Scope& outer, const ast::Class& source, bool is_top_level);

Modifiers to_modifiers(ast::Modifiers written);

} // namespace calf::compiler
