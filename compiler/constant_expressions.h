#pragma once

#include "compiler/context.h"

// The expressions that PHP allows in constants, defaults and attributes.
namespace calf::compiler {

enum class AllowsNew : bool { No, Yes };

void check_constant_expression(const Scope& scope, const ast::Expr& expr, AllowsNew allows_new);

// The expression's value, or else a thunk that computes it, which is then the last of the unit's functions.
Initializer compile_initializer(const Scope& scope, const ast::Expr& expr, AllowsNew allows_new);

} // namespace calf::compiler
