#pragma once

#include <span>

#include "runtime/classes/class_record.h"

namespace calf {

// Loads what the class extends, implements and uses, inherits their members and checks the result. If one of
// them cannot be loaded, this throws and leaves the class as it was; any other error is fatal.
void link_class(ClassRecord& cls);

// Whether the loaded classes are enough to check `cls`, also against its parent if it has one.
bool can_link_without_loading(const ClassRecord& cls, const Class* parent);

// The steps of link_class(). Each has a file of its own.
void inherit_from_parent(ClassRecord& cls, const Class* parent);
// A trait's members count as the class's own, but its abstract methods may be met by inherited ones.
void use_traits_and_inherit(ClassRecord& cls, const Class* parent);
void implement_interfaces(ClassRecord& cls, std::span<const Class* const> declared);

} // namespace calf
