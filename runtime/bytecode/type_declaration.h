#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/values/value.h"

namespace calf {

// A bit for each Type, and more for the declared types that no single Type stands for.
using TypeMask = uint32_t;

constexpr TypeMask mask_of(Type type) {
    return TypeMask{1} << static_cast<unsigned>(type);
}

namespace may_be {
inline constexpr TypeMask kUndef = mask_of(Type::Undef);
inline constexpr TypeMask kNull = mask_of(Type::Null);
inline constexpr TypeMask kFalse = mask_of(Type::False);
inline constexpr TypeMask kTrue = mask_of(Type::True);
inline constexpr TypeMask kBool = kFalse | kTrue;
inline constexpr TypeMask kInt = mask_of(Type::Int);
inline constexpr TypeMask kFloat = mask_of(Type::Float);
inline constexpr TypeMask kString = mask_of(Type::String);
inline constexpr TypeMask kArray = mask_of(Type::Array);
inline constexpr TypeMask kObject = mask_of(Type::Object);
inline constexpr TypeMask kResource = mask_of(Type::Resource);
inline constexpr TypeMask kReference = mask_of(Type::Reference);
inline constexpr TypeMask kScalar = kBool | kInt | kFloat | kString;
inline constexpr TypeMask kAny = kNull | kScalar | kArray | kObject | kResource; // `mixed`
inline constexpr TypeMask kCallable = 1 << 16;
inline constexpr TypeMask kVoid = 1 << 17;
inline constexpr TypeMask kNever = 1 << 18;
inline constexpr TypeMask kStatic = 1 << 19;
} // namespace may_be

struct Class;

struct ClassName {
    StringRef name;                          // Resolved, or "self" or "parent".
    mutable const Class* resolved = nullptr; // A cache; never set for self and parent.
};

// A declared type, as a union of built-in types and intersections of classes. `iterable` is
// Traversable|array.
struct TypeDeclaration {
    TypeMask mask = 0;
    std::vector<std::vector<ClassName>> classes;
    bool says_iterable = false; // As it was written, which only Reflection shows.

    bool is_declared() const { return mask != 0 || !classes.empty(); }
    bool is_mixed() const { return mask == may_be::kAny; }
    bool allows_null() const { return (mask & may_be::kNull) != 0; }
    // The types that pass with no closer look.
    TypeMask plain_mask() const { return is_declared() ? mask & may_be::kAny : may_be::kAny; }

    // As PHP's errors spell it. With a scope, self and parent are replaced by their names.
    std::string to_string(const Class* scope = nullptr) const;
};

} // namespace calf
