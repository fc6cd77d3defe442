#pragma once

#include "runtime/classes/class_record.h"

// The rules for a member that takes the place of an inherited one. Breaking one is a fatal error. A check
// that needs a class which is not loaded is deferred until `cls` has all its members.
namespace calf {

// "must be public (as in class A)"
std::string access_demand(Visibility required, const Class& owner, std::string_view kind = "class");

// Also gives `child` its prototype.
void check_method_override(ClassRecord& cls, const Function& child, const Function& parent);
// A trait's abstract method may be met with any visibility.
void check_trait_requirement(ClassRecord& cls, const Function& method, const Function& required);
// `child` may be inherited too, if `parent` is an interface's.
void check_constant_override(ClassRecord& cls, const ClassConstant& child, const ClassConstant& parent);
// Once the class has all its members: each that is marked #[Override] must take the place of another.
void check_override_attributes(const ClassRecord& cls);

// Whether checking the override would be deferred.
bool needs_unloaded_class(const Function& child, const Function& parent);
bool needs_unloaded_class(const ClassConstant& child, const ClassConstant& parent);

} // namespace calf
