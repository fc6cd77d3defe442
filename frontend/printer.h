#pragma once

#include <string>

#include "frontend/ast.h"

namespace calf::ast {

// Source text for a call's argument, laid out as in the message of a failed assert() in PHP.
std::string print(const Argument& argument);

} // namespace calf::ast
