#pragma once

#include <cstdint>
#include <optional>

#include "library/reflection/subjects.h"
#include "runtime/values/array.h"

// Modifiers as the bits of the IS_* constants.
namespace calf::reflection {

int64_t member_bits(const Modifiers& modifiers);
int64_t class_bits(const Modifiers& modifiers);
ArrayRef modifier_names(int64_t bits);

template <typename S>
int64_t modifier_bits_of(const S& member) {
    return member_bits(member.modifiers());
}
int64_t modifier_bits_of(const PropertySubject& property);

template <typename S>
bool passes(const S& member, std::optional<int64_t> filter) {
    return !filter || (modifier_bits_of(member) & *filter) != 0;
}

} // namespace calf::reflection
