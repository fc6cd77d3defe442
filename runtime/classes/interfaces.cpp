// What a class gets from its interfaces, and what the built-in ones demand of it.

#include <algorithm>

#include "runtime/classes/enums.h"
#include "runtime/classes/linker.h"
#include "runtime/classes/overrides.h"
#include "runtime/classes/property_inheritance.h"

namespace calf {
namespace {

bool is_builtin_named(const Class& cls, std::string_view name) {
    return cls.is_builtin() && cls.name->view() == name;
}

bool implements_builtin(const Class& cls, std::string_view name) {
    return std::any_of(cls.interfaces.begin(), cls.interfaces.end(),
                       [name](const Class* interface) { return is_builtin_named(*interface, name); });
}

void become_traversable(ClassRecord& cls) {
    cls.is_traversable = true;
    if (cls.modifiers.is_abstract || cls.is_builtin()) return;
    if (implements_builtin(cls, "Iterator") || implements_builtin(cls, "IteratorAggregate")) return;
    raise_fatal(Severity::CoreError,
                fmt::format("{} {} must implement interface Traversable as part of either Iterator or "
                            "IteratorAggregate",
                            capitalized_kind(cls), cls.display_name()),
                {"Unknown", 0});
}

void check_one_way_to_iterate(const ClassRecord& cls) {
    if (!implements_builtin(cls, "Iterator") || !implements_builtin(cls, "IteratorAggregate")) return;
    cls.fail("Class {} cannot implement both Iterator and IteratorAggregate at the same time",
             cls.display_name());
}

void become_iterator(ClassRecord& cls) {
    check_one_way_to_iterate(cls);
    cls.interface_methods.rewind = cls.find_method("rewind");
    cls.interface_methods.valid = cls.find_method("valid");
    cls.interface_methods.current = cls.find_method("current");
    cls.interface_methods.key = cls.find_method("key");
    cls.interface_methods.next = cls.find_method("next");
}

void become_aggregate(ClassRecord& cls) {
    check_one_way_to_iterate(cls);
    cls.interface_methods.get_iterator = cls.find_method("getiterator");
}

void become_array_access(ClassRecord& cls) {
    cls.is_array_access = true;
    cls.interface_methods.offset_get = cls.find_method("offsetget");
    cls.interface_methods.offset_set = cls.find_method("offsetset");
    cls.interface_methods.offset_exists = cls.find_method("offsetexists");
    cls.interface_methods.offset_unset = cls.find_method("offsetunset");
}

void become_countable(ClassRecord& cls) {
    cls.is_countable = true;
    cls.interface_methods.count = cls.find_method("count");
}

void become_throwable(ClassRecord& cls) {
    cls.is_throwable = true;
    cls.is_cloneable = false;
    const Class& root = *cls.ancestors.front();
    if (is_builtin_named(root, "Exception") || is_builtin_named(root, "Error")) return;
    cls.fail("{} {} cannot implement interface Throwable{}", capitalized_kind(cls), cls.display_name(),
             is_enum(cls) ? "" : ", extend Exception or Error instead");
}

void become_serializable(ClassRecord& cls) {
    if (cls.modifiers.is_abstract || cls.is_builtin()) return;
    if (cls.find_method("__serialize") != nullptr && cls.find_method("__unserialize") != nullptr) return;
    report_at(Severity::Deprecated,
              fmt::format("{} implements the Serializable interface, which is deprecated. Implement "
                          "__serialize() and __unserialize() instead (or in addition, if support for old "
                          "PHP versions is necessary)",
                          cls.display_name()),
              cls.location());
}

void become_unit_enum(ClassRecord& cls) {
    if (!is_enum(cls)) cls.fail("Non-enum class {} cannot implement interface UnitEnum", cls.display_name());
}

void become_backed_enum(ClassRecord& cls) {
    if (is_backed_enum(cls)) return;
    cls.fail("{} {} cannot implement interface BackedEnum",
             is_enum(cls) ? "Non-backed enum" : "Non-enum class", cls.display_name());
}

void become_date(ClassRecord& cls) {
    const Class& root = *cls.ancestors.front();
    if (is_builtin_named(root, "DateTime") || is_builtin_named(root, "DateTimeImmutable")) return;
    cls.fail("DateTimeInterface can't be implemented by user classes");
}

struct InterfaceRule {
    std::string_view interface;
    void (*apply)(ClassRecord& cls);
};

constexpr InterfaceRule kInterfaceRules[] = {
    {"Traversable", become_traversable},     {"Iterator", become_iterator},
    {"IteratorAggregate", become_aggregate}, {"ArrayAccess", become_array_access},
    {"Countable", become_countable},         {"Throwable", become_throwable},
    {"Serializable", become_serializable},   {"UnitEnum", become_unit_enum},
    {"BackedEnum", become_backed_enum},      {"DateTimeInterface", become_date},
};

void apply_rule(ClassRecord& cls, const Class& interface) {
    if (cls.kind == ClassKind::Interface || !interface.is_builtin()) return;
    for (const InterfaceRule& rule : kInterfaceRules) {
        if (rule.interface == interface.name->view()) rule.apply(cls);
    }
}

// In reverse, which is the order that class_implements() shows.
void adopt_interfaces_of(ClassRecord& cls, const Class& supertype) {
    const size_t first_added = cls.interfaces.size();
    for (auto each = supertype.interfaces.rbegin(); each != supertype.interfaces.rend(); ++each) {
        if (!cls.implements(**each)) cls.interfaces.push_back(*each);
    }
    for (size_t index = first_added; index < cls.interfaces.size(); ++index) {
        apply_rule(cls, *cls.interfaces[index]);
    }
}

void inherit_interface_constants(ClassRecord& cls, const Class& interface) {
    for (const ClassConstant* inherited : interface.constants) {
        const String& name = *inherited->declaration->name;
        const ClassConstant** existing = cls.constants.find(name);
        if (existing == nullptr) {
            cls.constants.set(name, inherited);
            continue;
        }
        if ((*existing)->owner != inherited->owner) check_constant_override(cls, **existing, *inherited);
    }
}

void implement(ClassRecord& cls, const Class& interface) {
    inherit_interface_constants(cls, interface);
    for (size_t index = 0; index < interface.methods.size(); ++index) {
        const String& name = interface.methods.name_at(index);
        const Function* required = interface.methods[index];
        const Function** existing = cls.methods.find(name);
        if (existing == nullptr) {
            cls.methods.set(name, required);
        } else if (*existing != required) {
            check_method_override(cls, **existing, *required);
        }
    }
    inherit_properties(cls, interface);
    apply_rule(cls, interface);
    adopt_interfaces_of(cls, interface);
}

void list_declared_interface(ClassRecord& cls, const Class& interface) {
    if (interface.kind != ClassKind::Interface) {
        cls.fail("{} cannot implement {} - it is not an interface", cls.display_name(),
                 interface.display_name());
    }
    if (!cls.implements(interface)) {
        cls.interfaces.push_back(&interface);
    } else if (cls.parent != nullptr && cls.parent->implements(interface)) {
        inherit_interface_constants(cls, interface);
    } else {
        cls.fail("{} {} cannot implement previously implemented interface {}", capitalized_kind(cls),
                 cls.display_name(), interface.display_name());
    }
}

// The parent may have met an interface with a constructor that it inherited, and which so has no prototype.
void bind_constructor_to_parent_interfaces(ClassRecord& cls) {
    const Function* constructor = cls.magic.construct;
    if (constructor == nullptr || constructor->scope != &cls) return;
    for (const Class* interface : cls.parent->interfaces) {
        if (constructor->prototype == nullptr && interface->magic.construct != nullptr) {
            check_method_override(cls, *constructor, *interface->magic.construct);
        }
    }
}

// Unlike a user's class, a built-in one lists each interface's own interfaces right after it.
void implement_one_by_one(ClassRecord& cls, std::span<const Class* const> declared) {
    if (cls.parent != nullptr) adopt_interfaces_of(cls, *cls.parent);
    for (const Class* interface : declared) {
        if (cls.implements(*interface)) continue;
        cls.interfaces.push_back(interface);
        implement(cls, *interface);
    }
}

} // namespace

void implement_interfaces(ClassRecord& cls, std::span<const Class* const> declared) {
    if (cls.parent != nullptr) bind_constructor_to_parent_interfaces(cls);
    if (cls.is_builtin() || declared.empty()) {
        implement_one_by_one(cls, declared);
        return;
    }
    if (cls.parent != nullptr) cls.interfaces = cls.parent->interfaces;
    const size_t inherited_count = cls.interfaces.size();
    for (const Class* interface : declared) {
        list_declared_interface(cls, *interface);
    }
    const size_t listed_count = cls.interfaces.size();
    for (size_t index = 0; index < listed_count; ++index) {
        if (index < inherited_count) {
            apply_rule(cls, *cls.interfaces[index]);
        } else {
            implement(cls, *cls.interfaces[index]);
        }
    }
}

} // namespace calf
