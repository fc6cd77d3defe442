#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/bytecode/bytecode.h"

namespace calf {

// Describes the first rule of the bytecode that a body with no unreachable code breaks, if any.
std::optional<std::string> find_violation(const Bytecode& code);

// Aborts with the violation and the dump, if there is one. Does nothing when NDEBUG is defined.
void verify_after(std::string_view pass, const Bytecode& code);

} // namespace calf
