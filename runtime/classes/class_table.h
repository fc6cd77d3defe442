#pragma once

#include <string_view>
#include <vector>

#include "runtime/model/class.h"

namespace calf {

// By name in any case, with or without a leading backslash. A built-in class is linked when first found.
// The forms that take a String remember their answers.
const Class* find_class(std::string_view name);
const Class* find_class(const String& name);
// As find_class(), but tries the autoloaders too.
const Class* load_class(std::string_view name);
const Class* load_class(const String& name);
// As load_class(), but throws `Class "X" not found`.
const Class& require_class(std::string_view name);
const Class& require_class(const String& name);
// A built-in class, which must exist.
const Class& builtin_class(std::string_view name);

// Links the class and enters it under its name, unless this declaration was bound early or is anonymous and
// was linked before. Errors are fatal, as in PHP.
const Class& declare_class(const ClassDeclaration& declaration);
// Binds the top-level classes that PHP binds while it compiles the unit.
void bind_classes_early(const Unit& unit);

// Evaluates the class's constants and its defaults, if that has not happened.
void initialize_class(const Class& cls);
// As `Class::NAME` from `scope`. The address stays good, and the value never changes.
const Value& class_constant(const Class& cls, const String& name, const Class* scope);

// All that have been linked so far, anonymous ones too.
std::vector<const Class*> linked_classes();

// Drops the values that classes hold (statics, constants, defaults), before the engine ends.
void release_class_values() noexcept;

} // namespace calf
