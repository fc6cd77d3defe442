#pragma once

#include "runtime/model/class.h"

// Which property a name means to the code in one scope, and the errors for one that is out of its reach.
namespace calf {

struct PropertyLookup {
    enum Kind : uint8_t {
        kDeclared,
        kDynamic,
        kStatic,    // Works as a dynamic property, with a notice.
        kForbidden, // By its visibility, or because the name starts with a NUL.
    };

    Kind kind;
    const Property* property = nullptr;
};

PropertyLookup look_up_property(const Class& cls, const String& name, const Class* scope);
// Whether only the object's dynamic properties and its magic methods can answer for this name.
bool is_undeclared(const Object& object, const String& name);
// The declared instance property that `scope` reaches under this name, or null.
const Property* find_accessible_property(const Class& cls, const String& name, const Class* scope);
// Whether that is the listed `property` of the class.
inline bool is_reached_by_name(const Class& cls, const Property& property, const Class* scope) {
    const bool is_open = property.modifiers.visibility == Visibility::Public && !property.shadows_private;
    return is_open || find_accessible_property(cls, *property.name, scope) == &property;
}
// As find_accessible_property(), if `$this->name` in that method means its slot, whichever loaded subclass
// $this is of.
const Property* find_own_slot(const Function& method, const String& name);
// Initializes the class, and throws if the property is missing or hidden; null instead if `quiet`.
const Property* find_static_property(const Class& cls, const String& name, const Class* scope, bool quiet);

[[noreturn]] void throw_inaccessible(const Class& cls, const Property& property);
// "Cannot <action> readonly property A::$x"
std::string describe_readonly_error(std::string_view action, const Property& property);
[[noreturn]] void throw_readonly(std::string_view action, const Property& property);
// Throws "Cannot <action> private(set) property A::$x from global scope" or the like, if that is so.
void check_settable(std::string_view action, const Property& property, const Class* scope);

} // namespace calf
