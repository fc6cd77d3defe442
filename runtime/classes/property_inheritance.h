#pragma once

#include "runtime/classes/class_record.h"

// What becomes of properties and their hooks when a class is linked. Breaking a rule is a fatal error.
namespace calf {

void lay_out_slots(ClassRecord& cls, const Class* parent);
// From a parent or an interface.
void inherit_properties(ClassRecord& cls, const Class& supertype);
// Once the class has all its members.
void finish_properties(ClassRecord& cls);

// Whether checking the properties would be deferred.
bool properties_need_unloaded_class(const ClassRecord& cls, const Class* parent);

} // namespace calf
