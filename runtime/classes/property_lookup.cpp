#include "runtime/classes/property_lookup.h"

#include "runtime/classes/class_table.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/errors/errors.h"
#include "runtime/model/frame.h"

namespace calf {
namespace {

const Property* find_declared(const Class& cls, const String& name) {
    const Property* const* entry = cls.properties.find(name);
    return entry != nullptr ? *entry : nullptr;
}

// What `scope` itself declares under that name, if it is an ancestor of `cls`.
const Property* find_in_ancestor_scope(const Class& cls, const String& name, const Class* scope) {
    if (scope == nullptr || scope == &cls || !cls.is_subtype_of(*scope)) return nullptr;
    const Property* property = find_declared(*scope, name);
    return property != nullptr && property->owner == scope ? property : nullptr;
}

PropertyLookup reachable(const Property& property) {
    return {property.modifiers.is_static ? PropertyLookup::kStatic : PropertyLookup::kDeclared, &property};
}

} // namespace

PropertyLookup look_up_property(const Class& cls, const String& name, const Class* scope) {
    const Property* property = find_declared(cls, name);
    if (property == nullptr)
        return {name.view().starts_with('\0') ? PropertyLookup::kForbidden : PropertyLookup::kDynamic};
    if (property->shadows_private) {
        const Property* shadowed = find_in_ancestor_scope(cls, name, scope);
        if (shadowed != nullptr && shadowed->modifiers.visibility == Visibility::Private &&
            (!shadowed->modifiers.is_static || property->modifiers.is_static)) {
            return reachable(*shadowed);
        }
    }
    if (is_accessible(*property, scope)) return reachable(*property);
    if (property->modifiers.visibility == Visibility::Private && property->owner != &cls)
        return {PropertyLookup::kDynamic};
    return {PropertyLookup::kForbidden, property};
}

bool is_undeclared(const Object& object, const String& name) {
    const Class& cls = object.cls();
    if (cls.native != nullptr || object.is_lazy() || is_incomplete(cls)) return false;
    return !name.view().starts_with('\0') && find_declared(cls, name) == nullptr;
}

const Property* find_accessible_property(const Class& cls, const String& name, const Class* scope) {
    const PropertyLookup found = look_up_property(cls, name, scope);
    return found.kind == PropertyLookup::kDeclared ? found.property : nullptr;
}

const Property* find_own_slot(const Function& method, const String& name) {
    const Property* property = find_accessible_property(*method.scope, name, method.scope);
    if (property == nullptr || property->is_virtual) return nullptr;
    const StringRef& hooked = method.declaration.hooked_property;
    if (hooked && hooked->equals(name)) return property;
    return property->is_hooked() || property->is_hooked_in_subclass ? nullptr : property;
}

const Property* find_static_property(const Class& cls, const String& name, const Class* scope, bool quiet) {
    const Property* property = find_declared(cls, name);
    if (property != nullptr && !is_accessible(*property, scope)) {
        if (quiet) return nullptr;
        throw_inaccessible(cls, *property);
    }
    if (property == nullptr || !property->modifiers.is_static) {
        if (quiet) return nullptr;
        throw_error("Access to undeclared static property {}::${}", cls.display_name(), name);
    }
    initialize_class(cls);
    if (cls.kind == ClassKind::Trait) {
        deprecated(
            "Accessing static trait property {}::${} is deprecated, it should only be accessed on a class "
            "using the trait",
            cls.display_name(), name);
    }
    return property;
}

void throw_inaccessible(const Class& cls, const Property& property) {
    throw_error("Cannot access {} property {}::${}", visibility_name(property.modifiers.visibility),
                cls.display_name(), *property.name);
}

std::string describe_readonly_error(std::string_view action, const Property& property) {
    return fmt::format("Cannot {} readonly property {}::${}", action, property.owner->display_name(),
                       *property.name);
}

void throw_readonly(std::string_view action, const Property& property) {
    throw_new("Error", describe_readonly_error(action, property));
}

void check_settable(std::string_view action, const Property& property, const Class* scope) {
    if (property.is_settable_from(scope)) return;
    const Modifiers& modifiers = property.modifiers;
    // Here PHP names the class that the method was called on.
    const Frame* frame = user_frame();
    if (frame != nullptr && frame->function->scope == scope) scope = frame->called_class();
    const bool is_implied = modifiers.is_readonly && modifiers.set_visibility == Visibility::Protected;
    throw_error("Cannot {} {}(set){} property {}::${} from {}", action,
                visibility_name(modifiers.set_visibility), is_implied ? " readonly" : "",
                property.owner->display_name(), *property.name, describe_scope(scope));
}

} // namespace calf
