#pragma once

#include <string>

#include "runtime/bytecode/type_declaration.h"

namespace calf {

namespace may_be {
// Inferred, never declared: a string or array that nothing else holds. A literal is never that.
inline constexpr TypeMask kUnshared = 1 << 20;
inline constexpr TypeMask kCounted = kString | kArray | kObject | kResource | kReference;
} // namespace may_be

// What the optimizer knows of a value. A reference can change unseen, so with kReference nothing else is
// known.
struct ValueType {
    TypeMask mask = 0;
    TypeMask elements = 0;      // If it is an array: the types of its elements, kReference among them.
    const Class* cls = nullptr; // If it is an object: the class that it is, extends or implements, if known.
    bool is_exact = false;      // Not a subclass of that.

    bool operator==(const ValueType&) const = default;

    bool admits(const Value& value) const;
    // As in "null|array<int>|Node+", where the plus sign allows subclasses.
    std::string to_string() const;
};

} // namespace calf
