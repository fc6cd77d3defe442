#pragma once

#include "runtime/model/class.h"

// An enum case is an object whose first slot holds its name, and whose second holds its backing value.
namespace calf {

inline bool is_enum(const Class& cls) {
    return cls.kind == ClassKind::Enum;
}
inline bool is_backed_enum(const Class& cls) {
    return cls.declaration->backing_type != 0;
}
inline bool is_enum_case(const Object& object) {
    return is_enum(object.cls());
}

inline const String& enum_case_name(const Object& enum_case) {
    return enum_case.slots()[0].deref().as_string();
}
// Null unless the enum is backed.
inline const Value* enum_case_value(const Object& enum_case) {
    return is_backed_enum(enum_case.cls()) ? &enum_case.slots()[1].deref() : nullptr;
}

// Null if the enum has no case of that name.
Object* find_enum_case(const Class& cls, const String& name);

} // namespace calf
