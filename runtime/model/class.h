#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/model/function.h"
#include "runtime/values/name_table.h"
#include "runtime/values/object.h"

namespace calf {

struct NativeLayout;

// A declared property. A subclass shares the ones that it does not declare again.
struct Property {
    StringRef name;
    StringRef mangled_name; // As (array) casts show it.
    Modifiers modifiers;
    TypeDeclaration type;
    const Class* owner = nullptr;
    const Class* root = nullptr; // The topmost class that declares it, whose relatives reach a protected one.
    const PropertyDeclaration* declaration = nullptr; // Null for an enum's.
    std::array<const Function*, 2> hooks{};           // By HookKind, inherited ones too.
    bool is_virtual = false;                          // It has no slot.
    mutable bool is_hooked_in_subclass = false;
    bool shadows_private = false;                 // An ancestor has a private property of this name.
    mutable const Class* last_accepted = nullptr; // Of an object that has passed its type.
    const Initializer* default_value = nullptr;
    uint32_t slot = 0;                           // For an instance property.
    mutable Value static_value = Value::undef(); // For a static one, once its class is initialized.

    bool is_typed() const { return type.is_declared(); }
    bool is_hooked() const { return hooks[kGetHook] != nullptr || hooks[kSetHook] != nullptr; }
    bool has_slot() const { return !modifiers.is_static && !is_virtual; }
    // Whether a NativeState is asked before each assignment.
    bool is_guarded() const;
    // Whether its set visibility lets code in `scope` write it.
    bool is_settable_from(const Class* scope) const;
};

struct ClassConstant {
    const ConstantDeclaration* declaration = nullptr;
    const Class* owner = nullptr;
    mutable Value value = Value::undef(); // Until first used.
    mutable bool is_being_evaluated = false;
};

// Only the linker sees a class that is not yet Linked. An Unverified one has all its members, and waits for
// the classes that its signatures name.
enum class LinkState : uint8_t { Unlinked, Unverified, Linked };

// A linked class, interface, trait or enum.
struct Class {
    // True for the class itself, its ancestors and its interfaces.
    bool is_subtype_of(const Class& other) const {
        if (other.kind == ClassKind::Interface) return this == &other || implements(other);
        const size_t depth = other.ancestors.size() - 1;
        return depth < ancestors.size() && ancestors[depth] == &other;
    }
    bool implements(const Class& interface) const {
        for (const Class* candidate : interfaces) {
            if (candidate == &interface) return true;
        }
        return false;
    }
    // In any case. Private methods of ancestors are found too.
    const Function* find_method(std::string_view method_name) const;
    const Function* find_method(const String& method_name) const;
    // The name as errors show it: an anonymous class's ends at its NUL.
    std::string_view display_name() const { return name->c_str(); }
    bool is_builtin() const { return declaration->builtin != nullptr; }
    bool has_hooks() const { return !hooked_listing.empty(); }
    const std::vector<const Property*>& listed_properties() const {
        return has_hooks() ? hooked_listing : slot_properties;
    }

    ClassKind kind = ClassKind::Class;
    LinkState link_state = LinkState::Unlinked;
    StringRef name;
    Modifiers modifiers;
    const ClassDeclaration* declaration = nullptr;
    const Class* parent = nullptr;
    std::vector<const Class*> ancestors;  // From the root class to this one.
    std::vector<const Class*> interfaces; // Inherited ones too.
    std::vector<const Class*> traits;

    // In PHP's order, with what is inherited. Methods are keyed in lowercase.
    NameTable<const Function*> methods;
    NameTable<const Property*> properties;
    NameTable<const ClassConstant*> constants;

    std::vector<const Property*> slot_properties; // What each slot of an instance holds.
    // If any has hooks: all instance properties, the virtual ones too, in the order that foreach visits them.
    std::vector<const Property*> hooked_listing;
    // Set by initialize_class(), which evaluates constant expressions.
    mutable std::vector<Value> default_slots;
    mutable ArrayRef cases_by_value; // Of a backed enum. Strings are verbatim keys.
    mutable bool is_initialized = false;

    const NativeLayout* native = nullptr;   // Inherited.
    uint32_t native_bytes = 0;              // Of the state in front of an instance; a multiple of 16.
    bool allows_dynamic_properties = false; // With no deprecation.
    bool forbids_dynamic_properties = false;
    bool has_readonly_properties = false;
    bool is_serializable = true;
    bool is_cloneable = true;
    bool is_throwable = false;
    bool is_traversable = false;
    bool is_array_access = false;
    bool is_countable = false;

    struct MagicMethods {
        const Function* construct = nullptr;
        const Function* destruct = nullptr;
        const Function* clone = nullptr;
        const Function* get = nullptr;
        const Function* set = nullptr;
        const Function* isset = nullptr;
        const Function* unset = nullptr;
        const Function* call = nullptr;
        const Function* call_static = nullptr;
        const Function* invoke = nullptr;
        const Function* to_string = nullptr;
        const Function* debug_info = nullptr;
    } magic;

    // Each is null unless the class implements the interface that declares it.
    struct InterfaceMethods {
        const Function* offset_get = nullptr;
        const Function* offset_set = nullptr;
        const Function* offset_exists = nullptr;
        const Function* offset_unset = nullptr;
        const Function* rewind = nullptr;
        const Function* valid = nullptr;
        const Function* current = nullptr;
        const Function* key = nullptr;
        const Function* next = nullptr;
        const Function* get_iterator = nullptr;
        const Function* count = nullptr;
    } interface_methods;
};

// Whether code in `scope` may use a member that `owner` declared.
bool is_accessible(Visibility visibility, const Class& owner, const Class* scope);
// The same for a method. A protected one is open to every class that shares its prototype.
bool is_accessible(const Function& method, const Class* scope);
bool is_accessible(const Property& property, const Class* scope);
// "scope A" or "global scope", as errors say it.
std::string describe_scope(const Class* scope);
std::string_view visibility_name(Visibility visibility);
// "class", "interface", "trait" or "enum".
std::string_view kind_name(ClassKind kind);

} // namespace calf
