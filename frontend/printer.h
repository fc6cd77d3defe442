#pragma once

#include <functional>
#include <string>

#include "frontend/ast.h"

namespace calf::ast {

// Source text for a call's argument, laid out as in the message of a failed assert() in PHP.
std::string print(const Argument& argument);

// The same for a constant expression, with the names of classes and constants as `spell` gives them.
using NameSpeller = std::function<std::string(const Name& name, SymbolKind kind, bool follows_new)>;
std::string print(const Expr& expr, NameSpeller spell);

} // namespace calf::ast
