#include "runtime/model/class.h"

#include "runtime/model/folded_names.h"
#include "runtime/values/ascii.h"

namespace calf {

const Function* Class::find_method(std::string_view method_name) const {
    const Function* const* method = methods.find(*lowercase_copy(method_name));
    return method != nullptr ? *method : nullptr;
}

const Function* Class::find_method(const String& method_name) const {
    const Function* const* method = methods.find(*folded_name(method_name));
    return method != nullptr ? *method : nullptr;
}

bool is_accessible(Visibility visibility, const Class& owner, const Class* scope) {
    if (visibility == Visibility::Public || scope == &owner) return true;
    if (visibility == Visibility::Private || scope == nullptr) return false;
    return scope->is_subtype_of(owner) || owner.is_subtype_of(*scope);
}

bool is_accessible(const Function& method, const Class* scope) {
    const Visibility visibility = method.modifiers.visibility;
    if (visibility == Visibility::Public || method.scope == scope) return true;
    return visibility == Visibility::Protected && is_accessible(visibility, *method.root().scope, scope);
}

bool is_accessible(const Property& property, const Class* scope) {
    const Visibility visibility = property.modifiers.visibility;
    return is_accessible(visibility, visibility == Visibility::Protected ? *property.root : *property.owner,
                         scope);
}

bool Property::is_guarded() const {
    return root->is_builtin() && root->native != nullptr;
}

bool Property::is_settable_from(const Class* scope) const {
    const Visibility visibility = modifiers.set_visibility;
    return is_accessible(visibility, visibility == Visibility::Protected ? *root : *owner, scope);
}

std::string describe_scope(const Class* scope) {
    return scope != nullptr ? "scope " + std::string(scope->display_name()) : "global scope";
}

std::string_view visibility_name(Visibility visibility) {
    constexpr std::string_view kNames[] = {"public", "protected", "private"};
    return kNames[static_cast<size_t>(visibility)];
}

std::string_view kind_name(ClassKind kind) {
    constexpr std::string_view kNames[] = {"class", "interface", "trait", "enum"};
    return kNames[static_cast<size_t>(kind)];
}

} // namespace calf
