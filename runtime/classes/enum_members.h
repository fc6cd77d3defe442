#pragma once

#include "runtime/classes/class_record.h"

// How an enum differs from a class, for the linker and for class initialization.
namespace calf {

// Adds $name and cases(), and to a backed enum $value, from() and tryFrom().
void add_enum_members(ClassRecord& cls);
// Refuses properties, most magic methods and Serializable, wherever they came from.
void check_enum_members(const ClassRecord& cls);

// `backing_value` is Undef unless the enum is backed.
ObjectRef make_enum_case(const Class& cls, const String& name, Value backing_value);
// Fills Class::cases_by_value, the first time. Throws if a value is repeated or of the wrong type.
void index_enum_cases(const Class& cls);

} // namespace calf
