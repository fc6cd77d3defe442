#pragma once

#include "runtime/bytecode/value_type.h"

// Making, joining and narrowing inferred types. An empty mask means that no value gets there.
namespace calf {

// Every type of these kinds, with nothing known of elements or class.
constexpr ValueType type_of(TypeMask mask) {
    if ((mask & (may_be::kString | may_be::kArray)) != 0) mask |= may_be::kUnshared;
    return {mask, (mask & may_be::kArray) != 0 ? may_be::kAny | may_be::kReference : 0};
}

inline constexpr ValueType kAnyValue = type_of(may_be::kAny);
inline constexpr ValueType kAnyReference = type_of(may_be::kAny | may_be::kReference);

constexpr bool is_within(TypeMask types, TypeMask allowed) {
    return (types & ~(allowed | may_be::kUnshared)) == 0;
}

ValueType type_of_constant(const Value& constant);
// An object of any class if `cls` is null.
ValueType instance_of(const Class* cls, bool is_exact = false);

// The values that satisfy a declaration in that scope. Classes that are not loaded stay unknown.
ValueType values_of(const TypeDeclaration& declared, const Class* scope, const ValueType& static_type);
// Whether the declaration lets every such value through as it is.
bool satisfies(const ValueType& type, const TypeDeclaration& declared, const Class* scope);

ValueType join(const ValueType& one, const ValueType& other);
ValueType without(ValueType type, TypeMask excluded);
// What reading a variable of this type gives.
ValueType value_of(const ValueType& type);

} // namespace calf
