#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/model/class.h"

namespace calf {

// Ordered so that std::max is "and" and std::min is "or".
enum class Compatibility : uint8_t {
    Compatible,
    Unresolved,      // It depends on a class that is not loaded.
    BreaksTentative, // Only a built-in method's tentative return type is not kept.
    Incompatible,
};

// A method as it is compared. One from a trait shows the trait's name, but its `self` is the using class.
struct Signature {
    const Function* method;
    const Class* shown_owner;
    const Class* scope;

    // "A::f(int $x = 1): void", as errors show it.
    std::string to_string() const;
};

// Compares declared types. It loads no class, and works on classes that are still being linked.
class VarianceCheck {
public:
    struct ScopedType {
        const TypeDeclaration& type;
        const Class& scope;
    };

    // `linking` is found by its name even if that is not yet in the class table.
    explicit VarianceCheck(const Class& linking) : linking_(linking) {}

    // Whether `child` can stand wherever `parent` does.
    Compatibility compare(const Signature& child, const Signature& parent);
    // Whether the two have the same type.
    Compatibility compare(const Property& child, const Property& parent);
    // Whether the child's type is within the parent's, if that has one.
    Compatibility compare(const ClassConstant& child, const ClassConstant& parent);

    Compatibility is_subtype(ScopedType sub, ScopedType super);

    // What to load to settle an Unresolved answer.
    const std::vector<StringRef>& missing_classes() const { return missing_classes_; }

private:
    Compatibility compare_parameters(const Signature& child, const Signature& parent);
    Compatibility is_intersection_within(const std::vector<ClassName>& intersection, const Class& scope,
                                         ScopedType super);
    Compatibility is_within_keyword(const String& name, const Class& scope, TypeMask keywords);
    Compatibility is_subclass(const String& sub_name, const String& super_name);
    bool admits_class(ScopedType type, const Class& cls);
    void note_missing_classes(ScopedType type);
    const Class* find(const String& name) const;

    const Class& linking_;
    std::vector<StringRef> missing_classes_;
};

} // namespace calf
