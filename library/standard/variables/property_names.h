#pragma once

#include <optional>
#include <string_view>

#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"

namespace calf {

// As unmangle(), for a name that a script made up. One that only starts as a mangled name gives PHP's notice.
inline std::optional<UnmangledName> checked_unmangle(std::string_view name) {
    if (!name.starts_with('\0')) return UnmangledName{.name = name};
    const bool is_illegal = name.size() < 3 || name[1] == '\0';
    if (!is_illegal && name.find('\0', 1) < name.size() - 1) return unmangle(name);
    notice("{} member variable name", is_illegal ? "Illegal" : "Corrupt");
    return std::nullopt;
}

// The same, but a malformed name is shown whole.
inline UnmangledName unmangle_for_display(std::string_view name) {
    return checked_unmangle(name).value_or(UnmangledName{.name = name});
}

} // namespace calf
