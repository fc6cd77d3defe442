#pragma once

#include <string>
#include <string_view>

#include "runtime/model/class.h"

// Where an attribute may stand, and making an instance of it.
namespace calf {

inline constexpr int64_t kEveryTarget = 127;
inline constexpr int64_t kRepeatableAttribute = 128;

// The declaration that an attribute stands on.
struct AttributePlace {
    AttributeTarget target = AttributeTarget::Class;
    const ClassDeclaration* cls = nullptr; // If that is a class.
    bool is_hook = false;
};

// What the class's own #[Attribute] allows. Throws if it has none, or one with wrong flags.
int64_t attribute_flags_of(const Class& attribute_class);
inline bool allows_target(int64_t flags, AttributeTarget target) {
    return (flags & static_cast<int64_t>(target)) != 0;
}
// PHP's message if an attribute of that class cannot stand there, and else nothing.
std::string refusal_of_attribute(const Class& attribute_class, std::string_view written_name,
                                 const AttributePlace& place);

ArrayRef evaluate_arguments(const AttributeDeclaration& attribute, const Class* scope);
// The constructor is called as if from where the attribute is written. `unit` is null for a built-in's.
ObjectRef instantiate_attribute(const Class& attribute_class, const AttributeDeclaration& attribute,
                                const Unit* unit, const Class* scope);

} // namespace calf
