#pragma once

#include <cstdint>
#include <optional>

#include "runtime/bytecode/declarations.h"
#include "runtime/values/array.h"

// Modifiers as the bits of the IS_* constants.
namespace calf::reflection {

int64_t member_bits(const Modifiers& modifiers);
int64_t class_bits(const Modifiers& modifiers);
ArrayRef modifier_names(int64_t bits);

inline bool passes(const Modifiers& modifiers, std::optional<int64_t> filter) {
    return !filter || (member_bits(modifiers) & *filter) != 0;
}

} // namespace calf::reflection
