#pragma once

#include <string>
#include <string_view>

#include "runtime/model/class.h"

// The names in the class table, for the linker and for introspection.
namespace calf {

inline std::string_view without_leading_backslash(std::string_view name) {
    return name.starts_with('\\') ? name.substr(1) : name;
}

// As find_class(), but the class may be in any LinkState.
const Class* find_class_in_any_state(std::string_view name);

// The error for a name that is taken.
std::string describe_redeclaration(std::string_view name, const Class& earlier);
// False if the name is taken.
bool add_class_alias(std::string_view alias, const Class& cls);

// The names of the linked classes of the given kind, with built-in ones first. An enum counts as a class,
// and an alias is in lowercase.
ArrayRef declared_class_names(ClassKind kind);

} // namespace calf
