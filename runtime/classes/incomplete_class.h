#pragma once

#include <string_view>

#include "runtime/model/class.h"

// What unserialize() makes of an object whose class is missing or not allowed. It keeps the properties, so
// that it serializes as it was, but refuses any use of them.
namespace calf {

inline constexpr std::string_view kIncompleteClass = "__PHP_Incomplete_Class";
inline constexpr std::string_view kIncompleteNameProperty = "__PHP_Incomplete_Class_Name";

inline bool is_incomplete(const Class& cls) {
    return cls.name->view() == kIncompleteClass;
}

// The name of the class that it stands for, or null.
const String* missing_class_name(const Object& incomplete);

// For a read or an isset() of a property, which then gives null or false.
void warn_of_incomplete_access(const Object& incomplete);
// `action` is "modify a property" or "call a method".
[[noreturn]] void throw_incomplete_use(const Object& incomplete, std::string_view action);

} // namespace calf
