// ReflectionClass and ReflectionObject.

#include <algorithm>

#include "library/reflection/class_members.h"
#include "library/reflection/descriptions.h"
#include "library/reflection/instances.h"
#include "library/reflection/lazy_objects.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/classes/enums.h"

namespace calf::reflection {
namespace {

// ---- What a class is

void construct_class(This self, const Value& object_or_name) {
    point_at(self.object, ClassSubject{.cls = &class_of(object_or_name, kMissingClassCode)});
}

void construct_object(This self, Object& instance) {
    point_at(self.object, ClassSubject{.cls = &instance.cls(), .instance = instance});
}

template <ClassKind Wanted>
bool is_of_kind(const ClassSubject& self) {
    return self.cls->kind == Wanted;
}

bool is_anonymous_class(const ClassSubject& self) {
    return self.declaration().is_anonymous;
}

bool is_abstract_class(const ClassSubject& self) {
    const auto is_abstract = [](const auto* member) { return member->modifiers.is_abstract; };
    const Class& cls = *self.cls;
    return is_abstract(&cls) || std::any_of(cls.methods.begin(), cls.methods.end(), is_abstract) ||
           std::any_of(cls.properties.begin(), cls.properties.end(), is_abstract);
}

bool is_concrete(const ClassSubject& self) {
    return self.cls->kind == ClassKind::Class && !self.modifiers().is_abstract;
}

bool is_instantiable(const ClassSubject& self) {
    return is_concrete(self) && is_public_or_absent(self.cls->magic.construct);
}

bool is_cloneable(const ClassSubject& self) {
    return is_concrete(self) && self.cls->is_cloneable && is_public_or_absent(self.cls->magic.clone);
}

bool is_iterable_class(const ClassSubject& self) {
    return (is_concrete(self) || is_enum(*self.cls)) && self.cls->is_traversable;
}

int64_t get_class_modifiers(const ClassSubject& self) {
    return class_bits(self.modifiers());
}

// ---- Its relatives

template <std::vector<const Class*> Class::*List>
ArrayRef get_relatives(const ClassSubject& self) {
    ArrayRef reflected = Array::make();
    for (const Class* cls : self.cls->*List) {
        reflected->set(*cls->name, reflect_class(*cls));
    }
    return reflected;
}

template <std::vector<const Class*> Class::*List>
ArrayRef get_relative_names(const ClassSubject& self) {
    ArrayRef names = Array::make();
    for (const Class* cls : self.cls->*List) {
        names->append(cls->name);
    }
    return names;
}

ArrayRef get_trait_aliases(const ClassSubject& self) {
    ArrayRef aliases = Array::make();
    const auto& traits = self.cls->traits;
    for (const TraitAlias& rule : self.declaration().trait_aliases) {
        if (!rule.alias) continue;
        const auto declares_it = [&](const Class* trait) {
            return trait->find_method(*rule.method) != nullptr;
        };
        const String& trait =
            rule.trait ? *rule.trait : *(*std::find_if(traits.begin(), traits.end(), declares_it))->name;
        aliases->set(*rule.alias, fmt::format("{}::{}", trait, *rule.method));
    }
    return aliases;
}

Value get_parent(const ClassSubject& self) {
    return self.cls->parent ? Value(reflect_class(*self.cls->parent)) : Value(false);
}

bool is_instance(const ClassSubject& self, Object& object) {
    return object.cls().is_subtype_of(*self.cls);
}

bool is_subclass(const ClassSubject& self, const Value& other) {
    const Class& base =
        other.is_object() ? *subject_of<ClassSubject>(other.as_object()).cls : class_named(other.as_string());
    return self.cls != &base && self.cls->is_subtype_of(base);
}

bool implements_interface(const ClassSubject& self, const Value& other) {
    const Class* interface =
        other.is_object() ? subject_of<ClassSubject>(other.as_object()).cls : load_class(other.as_string());
    if (interface == nullptr) refuse("Interface \"{}\" does not exist", other.as_string());
    if (interface->kind != ClassKind::Interface) refuse("{} is not an interface", interface->display_name());
    return self.cls->is_subtype_of(*interface);
}

constexpr Builtin kClassMethods[] = {
    kPrivateClone,
    builtin<construct_class>("__construct(object|string $objectOrClass)"),
    kToString<ClassSubject, describe_class>,
    kGetName<ClassSubject>,
    builtin<is_internal<ClassSubject>>("tentative isInternal(): bool"),
    builtin<is_user_defined<ClassSubject>>("tentative isUserDefined(): bool"),
    builtin<is_anonymous_class>("tentative isAnonymous(): bool"),
    builtin<is_instantiable>("tentative isInstantiable(): bool"),
    builtin<is_cloneable>("tentative isCloneable(): bool"),
    builtin<get_file_name<ClassSubject>>("tentative getFileName(): string|false"),
    builtin<get_start_line<ClassSubject>>("tentative getStartLine(): int|false"),
    builtin<get_end_line<ClassSubject>>("tentative getEndLine(): int|false"),
    kGetDocComment<ClassSubject>,
    builtin<get_constructor>("tentative getConstructor(): ?ReflectionMethod"),
    builtin<has_method>("tentative hasMethod(string $name): bool"),
    builtin<get_method>("tentative getMethod(string $name): ReflectionMethod"),
    builtin<get_methods>("tentative getMethods(?int $filter = null): array"),
    builtin<class_has_property>("tentative hasProperty(string $name): bool"),
    builtin<get_property>("tentative getProperty(string $name): ReflectionProperty"),
    builtin<get_properties>("tentative getProperties(?int $filter = null): array"),
    builtin<has_constant>("tentative hasConstant(string $name): bool"),
    builtin<get_constants>("tentative getConstants(?int $filter = null): array"),
    builtin<get_reflection_constants>("tentative getReflectionConstants(?int $filter = null): array"),
    builtin<get_constant>("tentative getConstant(string $name): mixed"),
    builtin<get_reflection_constant>(
        "tentative getReflectionConstant(string $name): ReflectionClassConstant|false"),
    builtin<get_relatives<&Class::interfaces>>("tentative getInterfaces(): array"),
    builtin<get_relative_names<&Class::interfaces>>("tentative getInterfaceNames(): array"),
    builtin<is_of_kind<ClassKind::Interface>>("tentative isInterface(): bool"),
    builtin<get_relatives<&Class::traits>>("tentative getTraits(): array"),
    builtin<get_relative_names<&Class::traits>>("tentative getTraitNames(): array"),
    builtin<get_trait_aliases>("tentative getTraitAliases(): array"),
    builtin<is_of_kind<ClassKind::Trait>>("tentative isTrait(): bool"),
    builtin<is_of_kind<ClassKind::Enum>>("isEnum(): bool"),
    builtin<is_abstract_class>("tentative isAbstract(): bool"),
    builtin<has_modifier<ClassSubject, &Modifiers::is_final>>("tentative isFinal(): bool"),
    builtin<has_modifier<ClassSubject, &Modifiers::is_readonly>>("isReadOnly(): bool"),
    builtin<get_class_modifiers>("tentative getModifiers(): int"),
    builtin<is_instance>("tentative isInstance(object $object): bool"),
    builtin<new_instance>("tentative newInstance(mixed ...$args): object", kTakesNamedVariadics),
    builtin<new_instance_without_constructor>("tentative newInstanceWithoutConstructor(): object"),
    builtin<new_instance_args>("tentative newInstanceArgs(array $args = []): ?object"),
    builtin<new_lazy<LazyKind::Ghost>>("newLazyGhost(callable $initializer, int $options = 0): object"),
    builtin<new_lazy<LazyKind::Proxy>>("newLazyProxy(callable $factory, int $options = 0): object"),
    builtin<reset_as<LazyKind::Ghost>>(
        "resetAsLazyGhost(object $object, callable $initializer, int $options = 0): void"),
    builtin<reset_as<LazyKind::Proxy>>(
        "resetAsLazyProxy(object $object, callable $factory, int $options = 0): void"),
    builtin<initialize_lazy_object>("initializeLazyObject(object $object): object"),
    builtin<is_uninitialized_lazy_object>("isUninitializedLazyObject(object $object): bool"),
    builtin<mark_lazy_object_as_initialized>("markLazyObjectAsInitialized(object $object): object"),
    builtin<get_lazy_initializer>("getLazyInitializer(object $object): ?callable"),
    builtin<get_parent>("tentative getParentClass(): ReflectionClass|false"),
    builtin<is_subclass>("tentative isSubclassOf(ReflectionClass|string $class): bool"),
    builtin<get_static_properties>("tentative getStaticProperties(): array"),
    builtin<get_static_property_value>(
        "tentative getStaticPropertyValue(string $name, mixed $default = UNKNOWN): mixed"),
    builtin<set_static_property_value>("tentative setStaticPropertyValue(string $name, mixed $value): void"),
    builtin<get_default_properties>("tentative getDefaultProperties(): array"),
    builtin<is_iterable_class>("tentative isIterable(): bool"),
    builtin<is_iterable_class>("tentative isIterateable(): bool"),
    builtin<implements_interface>("tentative implementsInterface(ReflectionClass|string $interface): bool"),
    builtin<get_extension<ClassSubject>>("tentative getExtension(): ?ReflectionExtension"),
    builtin<get_extension_name<ClassSubject>>("tentative getExtensionName(): string|false"),
    builtin<in_namespace<ClassSubject>>("tentative inNamespace(): bool"),
    builtin<get_namespace_name<ClassSubject>>("tentative getNamespaceName(): string"),
    builtin<get_short_name<ClassSubject>>("tentative getShortName(): string"),
    kGetAttributes<ClassSubject>,
};

constexpr Builtin kObjectMethods[] = {builtin<construct_object>("__construct(object $object)")};

constexpr std::string_view kClassMembers =
    "const IS_IMPLICIT_ABSTRACT = 16; const IS_EXPLICIT_ABSTRACT = 64; const IS_FINAL = 32; "
    "const IS_READONLY = 65536; const SKIP_INITIALIZATION_ON_SERIALIZE = 8; const SKIP_DESTRUCTOR = 16; "
    "public string $name;";

constexpr BuiltinClass kClassClasses[] = {
    reflector_class<ClassSubject>("class ReflectionClass implements Stringable, Reflector", kClassMethods,
                                  kClassMembers),
    reflector_class<ClassSubject>("class ReflectionObject extends ReflectionClass", kObjectMethods),
};

} // namespace

void add_class_classes(Library& library) {
    library.add(kClassClasses);
}

} // namespace calf::reflection
