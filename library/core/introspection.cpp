// Questions about classes and their members.

#include "library/core/introspection.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <string>
#include <vector>

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/classes/initialization.h"
#include "runtime/classes/properties.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

// Many of these take an object or a class name, and have their own error for anything else.
namespace calf {
namespace {

const Class* look_up_class(const String& name, bool autoload) {
    return autoload ? load_class(name) : find_class(name);
}

// Null for an unknown name.
const Class* class_of(const Value& object_or_class, bool autoload = true) {
    if (object_or_class.is_object()) return &object_or_class.as_object().cls();
    if (object_or_class.is_string()) return look_up_class(object_or_class.as_string(), autoload);
    throw_argument_type_error(1, "must be of type object|string, {} given", value_name(object_or_class));
}

const Class& required_class_of(const Value& object_or_class) {
    const bool may_be_class = object_or_class.is_object() || object_or_class.is_string();
    if (const Class* cls = may_be_class ? class_of(object_or_class) : nullptr) return *cls;
    throw_argument_type_error(1, "must be an object or a valid class name, {} given",
                              value_name(object_or_class));
}

StringRef get_class(Object* object) {
    const Class* cls = object != nullptr ? &object->cls() : calling_scope();
    if (cls == nullptr) throw_error("get_class() without arguments must be called from within a class");
    if (object == nullptr) deprecated("Calling get_class() without arguments is deprecated");
    return cls->name;
}

StringRef get_called_class() {
    const Frame* caller = user_frame();
    const Class* cls = caller != nullptr ? caller->called_class() : nullptr;
    if (cls == nullptr) throw_error("get_called_class() must be called from within a class");
    return cls->name;
}

OrFalse<StringRef> get_parent_class(const Value& object_or_class) {
    if (object_or_class.is_undef()) deprecated("Calling get_parent_class() without arguments is deprecated");
    const Class* cls = object_or_class.is_undef() ? calling_scope() : &required_class_of(object_or_class);
    if (cls == nullptr || cls->parent == nullptr) return {};
    return cls->parent->name;
}

template <bool CountsItself>
bool descends_from(const Value& object_or_class, const String& class_name, bool allow_string) {
    if (!object_or_class.is_object() && !(allow_string && object_or_class.is_string())) return false;
    const Class* cls = class_of(object_or_class);
    const Class* ancestor = find_class(class_name);
    if (cls == nullptr || ancestor == nullptr) return false;
    return cls == ancestor ? CountsItself : cls->is_subtype_of(*ancestor);
}

ArrayRef get_class_vars(const Value& class_name) {
    const StringRef name = to_string(class_name);
    const Class* cls = load_class(*name);
    if (cls == nullptr) throw_argument_type_error(1, "must be a valid class name, {} given", *name);
    initialize_class(*cls);
    const Class* scope = calling_scope();
    ArrayRef defaults = Array::make();
    for (const bool wants_static : {false, true}) {
        for (const Property* property : cls->properties) {
            if (property->modifiers.is_static != wants_static) continue;
            if (!is_accessible(property->modifiers.visibility, *property->owner, scope)) continue;
            Value value = wants_static ? initial_value_of(*property) : cls->default_slots[property->slot];
            defaults->set(*property->name, value.is_undef() ? Value() : std::move(value));
        }
    }
    return defaults;
}

ArrayRef get_object_vars(Object& object) {
    return accessible_properties(object, calling_scope());
}

ArrayRef get_mangled_object_vars(Object& object) {
    return members_of(object);
}

ArrayRef get_class_methods(const Value& object_or_class) {
    const Class& cls = required_class_of(object_or_class);
    const Class* scope = calling_scope();
    ArrayRef names = Array::make(cls.methods.size());
    for (const Function* method : cls.methods) {
        if (is_accessible(method->modifiers.visibility, *method->scope, scope)) names->append(method->name);
    }
    return names;
}

bool method_exists(const Value& object_or_class, const String& name) {
    const Class* cls = class_of(object_or_class);
    if (cls == nullptr) return false;
    const Function* method = cls->find_method(name);
    if (object_or_class.is_object() && is_incomplete(*cls))
        throw_incomplete_use(object_or_class.as_object(), "call a method");
    if (method == nullptr) return equals_ignoring_case(name, "__invoke") && cls == &builtin_class("Closure");
    // An ancestor's private method counts for an object, but not for a class.
    return object_or_class.is_object() || method->modifiers.visibility != Visibility::Private ||
           method->scope == cls;
}

bool property_exists(const Value& object_or_class, const String& name) {
    const Class* cls = class_of(object_or_class);
    if (cls == nullptr) return false;
    if (const Property* const* declared = cls->properties.find(name)) {
        if ((*declared)->modifiers.visibility != Visibility::Private || (*declared)->owner == cls)
            return true;
    }
    return object_or_class.is_object() &&
           has_property(object_or_class.as_object(), name, calling_scope(), PropertyTest::Exists);
}

template <ClassKind... Kinds>
bool exists_as(const String& name, bool autoload) {
    const Class* cls = look_up_class(name, autoload);
    return cls != nullptr && ((cls->kind == Kinds) || ...);
}

template <ClassKind Kind>
ArrayRef get_declared() {
    return declared_class_names(Kind);
}

void refuse_reserved_name(std::string_view name) {
    constexpr std::string_view kReserved[] = {"bool",     "false",  "float",  "int",   "null",    "parent",
                                              "self",     "static", "string", "true",  "void",    "never",
                                              "iterable", "object", "mixed",  "array", "callable"};
    const std::string lowered = lowercase(without_leading_backslash(name));
    const std::string unqualified = lowered.substr(lowered.rfind('\\') + 1);
    if (std::find(std::begin(kReserved), std::end(kReserved), unqualified) != std::end(kReserved)) {
        raise_fatal(Severity::CompileError,
                    fmt::format("Cannot use \"{}\" as a class alias as it is reserved", lowered),
                    current_location());
    }
    if (lowered == "_") deprecated("Using \"_\" as a class alias is deprecated since 8.4");
}

bool class_alias(const String& name, std::string_view alias, bool autoload) {
    const Class* cls = look_up_class(name, autoload);
    if (cls == nullptr) {
        warning("Class \"{}\" not found", name);
        return false;
    }
    refuse_reserved_name(alias);
    if (add_class_alias(alias, *cls)) return true;
    report(Severity::Warning, describe_redeclaration(alias, *cls));
    return false;
}

const std::vector<const Class*>& interfaces_of(const Class& cls) {
    return cls.interfaces;
}

std::vector<const Class*> parents_of(const Class& cls) {
    return {cls.ancestors.rbegin() + 1, cls.ancestors.rend()};
}

const std::vector<const Class*>& traits_of(const Class& cls) {
    return cls.traits;
}

// The names of the related classes, each keyed by itself.
template <auto RelativesOf>
OrFalse<ArrayRef> list_relatives(const Value& object_or_class, bool autoload) {
    const Class* cls = class_of(object_or_class, autoload);
    if (cls == nullptr) {
        function_warning("Class {} does not exist{}", object_or_class.as_string(),
                         autoload ? " and could not be loaded" : "");
        return {};
    }
    const auto& relatives = RelativesOf(*cls);
    if (relatives.empty()) return Array::empty();
    ArrayRef names = Array::make_hash(relatives.size());
    for (const Class* relative : relatives) {
        names->set(*relative->name, relative->name);
    }
    return names;
}

int64_t spl_object_id(Object& object) {
    return object.id();
}

constexpr Builtin kIntrospectionFunctions[] = {
    builtin<get_class>("get_class(object $object = UNKNOWN): string", kOpcodeInPhp),
    builtin<get_called_class>("get_called_class(): string", kOpcodeInPhp),
    builtin<get_parent_class>("get_parent_class(object|string $object_or_class = UNKNOWN): string|false",
                              kChecksOwnTypes),
    builtin<descends_from<false>>(
        "is_subclass_of(mixed $object_or_class, string $class, bool $allow_string = true): bool"),
    builtin<descends_from<true>>(
        "is_a(mixed $object_or_class, string $class, bool $allow_string = false): bool"),
    builtin<get_class_vars>("get_class_vars(string $class): array", kChecksOwnTypes),
    builtin<get_object_vars>("get_object_vars(object $object): array"),
    builtin<get_mangled_object_vars>("get_mangled_object_vars(object $object): array"),
    builtin<get_class_methods>("get_class_methods(object|string $object_or_class): array", kChecksOwnTypes),
    builtin<method_exists>("method_exists($object_or_class, string $method): bool"),
    builtin<property_exists>("property_exists($object_or_class, string $property): bool")
        .frameless_in_php(2, 2),
    builtin<exists_as<ClassKind::Class, ClassKind::Enum>>(
        "class_exists(string $class, bool $autoload = true): bool")
        .frameless_in_php(1, 2),
    builtin<exists_as<ClassKind::Interface>>(
        "interface_exists(string $interface, bool $autoload = true): bool"),
    builtin<exists_as<ClassKind::Trait>>("trait_exists(string $trait, bool $autoload = true): bool"),
    builtin<exists_as<ClassKind::Enum>>("enum_exists(string $enum, bool $autoload = true): bool"),
    builtin<get_declared<ClassKind::Class>>("get_declared_classes(): array"),
    builtin<get_declared<ClassKind::Interface>>("get_declared_interfaces(): array"),
    builtin<get_declared<ClassKind::Trait>>("get_declared_traits(): array"),
    builtin<class_alias>("class_alias(string $class, string $alias, bool $autoload = true): bool"),
    builtin<list_relatives<interfaces_of>>(
        "class_implements($object_or_class, bool $autoload = true): array|false"),
    builtin<list_relatives<parents_of>>(
        "class_parents($object_or_class, bool $autoload = true): array|false"),
    builtin<list_relatives<traits_of>>("class_uses($object_or_class, bool $autoload = true): array|false"),
    builtin<spl_object_id>("spl_object_id(object $object): int"),
    builtin<spl_object_hash>("spl_object_hash(object $object): string"),
};

} // namespace

ArrayRef members_of(const Object& object) {
    const ArrayRef properties = mangled_properties(object);
    ArrayRef members = Array::make_hash(properties->size());
    for (const auto [key, value] : *properties) {
        members->set(key.is_string() ? ArrayKey(key.as_string()) : key, value.deref_if_sole());
    }
    return members;
}

StringRef spl_object_hash(Object& object) {
    constexpr size_t kHalf = 16;
    StringRef hash = String::uninitialized(2 * kHalf);
    char* digits = hash->mutable_data();
    std::fill_n(digits, 2 * kHalf, '0');
    const size_t digit_count = (std::bit_width(object.id()) + 3) / 4;
    std::to_chars(digits + kHalf - digit_count, digits + kHalf, object.id(), 16);
    return hash;
}

void add_introspection_functions(Library& library) {
    library.add("classes", kIntrospectionFunctions);
}

} // namespace calf
