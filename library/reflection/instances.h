#pragma once

#include "library/reflection/subjects.h"

// Making an instance of a reflected class.
namespace calf::reflection {

ObjectRef new_instance(Frame& frame, const ClassSubject& self, Arguments arguments);
ObjectRef new_instance_args(const ClassSubject& self, const Array& arguments);
ObjectRef new_instance_without_constructor(const ClassSubject& self);

inline bool is_public_or_absent(const Function* method) {
    return method == nullptr || method->modifiers.visibility == Visibility::Public;
}

} // namespace calf::reflection
