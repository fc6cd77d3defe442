#pragma once

#include "runtime/model/class.h"
#include "runtime/operations/property_table.h"

// Property access in full: visibility, types, readonly, dynamic properties and magic methods. The VM's
// inline caches cover the common cases and call these for the rest.
namespace calf {

// The declared instance property that `scope` reaches under this name, or null.
const Property* find_accessible_property(const Class& cls, const String& name, const Class* scope);

// `quiet` is for ?? and isset() chains. The result is never a reference.
Value read_property(Object& object, const String& name, const Class* scope, bool quiet = false);
// Returns the value as it was stored.
Value write_property(Object& object, const String& name, Value value, const Class* scope, bool strict_types);
enum class PropertyTest : uint8_t { IsSet, NonEmpty, Exists };
bool has_property(Object& object, const String& name, const Class* scope, PropertyTest test);
void unset_property(Object& object, const String& name, const Class* scope);

enum class WriteMode : uint8_t { Write, ReadWrite, Unset };

struct PropertyPlace {
    Value* value = nullptr;          // Null if there is no place: the property is magic or readonly.
    const Property* typed = nullptr; // If the property has a type. Only then may `value` be Undef.
};
// Where a nested write, a compound assignment or a reference goes. Adds a missing property, with PHP's
// warning for ReadWrite.
PropertyPlace property_place(Object& object, const String& name, const Class* scope, WriteMode mode);
// What a nested write works on when there is no place: the reference or object that __get returns, or the
// object in a readonly property. Anything else gets PHP's notice or error.
Value read_property_for_write(Object& object, const String& name, const Class* scope, WriteMode mode);

// "Cannot <action> readonly property A::$x"
[[noreturn]] void throw_readonly(std::string_view action, const Property& property);

// Initializes the class, and throws if the property is missing or hidden; null instead if `quiet`.
const Property* find_static_property(const Class& cls, const String& name, const Class* scope, bool quiet);

// As get_object_vars() from `scope`.
ArrayRef accessible_properties(const Object& object, const Class* scope);
// What var_dump() and print_r() show: __debugInfo(), the native state's choice, or mangled_properties().
ArrayRef debug_properties(Object& object);
// What (array), var_export() and json_encode() see: the native state's choice, or mangled_properties().
ArrayRef cast_properties(Object& object);

struct UnmangledName {
    std::string_view name;
    std::string_view class_name; // Empty if public, and "*" if protected.
};
// A malformed name gets PHP's notice, and counts as public.
UnmangledName unmangle(std::string_view mangled_name);

} // namespace calf
