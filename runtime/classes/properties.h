#pragma once

#include "runtime/classes/property_lookup.h"
#include "runtime/operations/property_table.h"

// Property access in full: visibility, types, readonly, hooks, dynamic properties, magic methods and lazy
// objects. The VM's inline caches cover the common cases and call these for the rest.
namespace calf {

// `quiet` is for ?? and isset() chains. The result is never a reference.
Value read_property(Object& object, const String& name, const Class* scope, bool quiet = false);
// Returns the value as it was stored.
Value write_property(Object& object, const String& name, Value value, const Class* scope, bool strict_types);
enum class PropertyTest : uint8_t { IsSet, NonEmpty, Exists };
bool has_property(Object& object, const String& name, const Class* scope, PropertyTest test);
void unset_property(Object& object, const String& name, const Class* scope);

// As the property's own hooks do it.
Value read_raw_property(Object& object, const Property& property);
void write_raw_property(Object& object, const Property& property, Value value);

enum class WriteMode : uint8_t { Write, ReadWrite, Unset };

struct PropertyPlace {
    Value* value = nullptr; // Null if the property is magic or hooked, or cannot be written from here.
    const Property* typed = nullptr; // If the property has a type. Only then may `value` be Undef.
    Object* holder = nullptr;        // The object itself, or a proxy's instance.
};
// Where a nested write, a compound assignment or a reference goes. Adds a missing property, with PHP's
// warning for ReadWrite.
PropertyPlace property_place(Object& object, const String& name, const Class* scope, WriteMode mode);
// What a nested write works on when there is no place: the reference or object that __get or a hook returns,
// or the object in a readonly property. Anything else gets PHP's notice or error.
Value read_property_for_write(Object& object, const String& name, const Class* scope, WriteMode mode);

// As get_object_vars() from `scope`: it initializes a lazy object, and calls hooks.
ArrayRef accessible_properties(Object& object, const Class* scope);
// The same, but it runs no PHP code.
ArrayRef accessible_raw_properties(const Object& object, const Class* scope);
// What var_dump() and print_r() show: __debugInfo(), the native state's choice, or mangled_properties().
ArrayRef debug_properties(Object& object);
// What (array) sees: the native state's choice, or mangled_properties().
ArrayRef cast_properties(Object& object);
// The same for var_export() and json_encode(), which initialize a lazy object, and call the hooks of
// properties up to that visibility.
ArrayRef exported_properties(Object& object, Visibility most_hidden);

struct UnmangledName {
    std::string_view name;
    std::string_view class_name; // Empty if public, and "*" if protected.
};
// A malformed name gets PHP's notice, and counts as public.
UnmangledName unmangle(std::string_view mangled_name);

} // namespace calf
