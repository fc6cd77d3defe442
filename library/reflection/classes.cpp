// ReflectionClass, ReflectionObject and ReflectionEnum.

#include <algorithm>

#include "library/reflection/descriptions.h"
#include "library/reflection/members.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/initialization.h"
#include "runtime/classes/instances.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

using Filter = std::optional<int64_t>;

constexpr int64_t kMissingClassCode = -1;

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
    return self.modifiers().is_abstract ||
           std::any_of(self.cls->methods.begin(), self.cls->methods.end(),
                       [](const Function* method) { return method->modifiers.is_abstract; });
}

bool is_concrete(const ClassSubject& self) {
    return self.cls->kind == ClassKind::Class && !self.modifiers().is_abstract;
}

bool is_public_or_absent(const Function* method) {
    return method == nullptr || method->modifiers.visibility == Visibility::Public;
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

ArrayRef reflect_by_name(const std::vector<const Class*>& classes) {
    ArrayRef reflected = Array::make();
    for (const Class* cls : classes) {
        reflected->set(*cls->name, reflect_class(*cls));
    }
    return reflected;
}

template <std::vector<const Class*> Class::*List>
ArrayRef get_relatives(const ClassSubject& self) {
    return reflect_by_name(self.cls->*List);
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
        const auto has_method = [&](const Class* trait) {
            return trait->find_method(*rule.method) != nullptr;
        };
        const String& trait =
            rule.trait ? *rule.trait : *(*std::find_if(traits.begin(), traits.end(), has_method))->name;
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
    const Class& base = other.is_object() ? *subject_of<ClassSubject>(other.as_object()).cls
                                          : class_named(other.as_string(), kMissingClassCode);
    return self.cls != &base && self.cls->is_subtype_of(base);
}

bool implements_interface(const ClassSubject& self, const Value& other) {
    const Class* interface =
        other.is_object() ? subject_of<ClassSubject>(other.as_object()).cls : load_class(other.as_string());
    if (interface == nullptr) refuse("Interface \"{}\" does not exist", other.as_string());
    if (interface->kind != ClassKind::Interface) refuse("{} is not an interface", interface->display_name());
    return self.cls->is_subtype_of(*interface);
}

// ---- Methods

Value get_constructor(const ClassSubject& self) {
    const Function* constructor = self.cls->magic.construct;
    return constructor ? Value(reflect_method(*constructor, *self.cls)) : Value();
}

bool has_method(const ClassSubject& self, std::string_view name) {
    return find_method(*self.cls, nullptr, name).has_value();
}

ObjectRef get_method(const ClassSubject& self, std::string_view name) {
    return reflect_method(method_of(*self.cls, self.instance.get(), name));
}

ArrayRef get_methods(const ClassSubject& self, Filter filter) {
    ArrayRef methods = Array::make();
    for (const Function* method : self.cls->methods) {
        if (!is_listed(*method, *self.cls)) continue;
        if (passes(method->modifiers, filter)) methods->append(reflect_method(*method, *self.cls));
    }
    const auto invoke = find_method(*self.cls, self.instance.get(), "__invoke");
    if (invoke && invoke->is_invoke && passes(invoke->modifiers(), filter))
        methods->append(reflect_method(*invoke));
    return methods;
}

// ---- Properties

bool class_has_property(const ClassSubject& self, const String& name) {
    return find_property(*self.cls, name) || has_dynamic_property(self.instance.get(), name);
}

// "Base::name"
PropertySubject qualified_property(const Class& cls, std::string_view class_name, std::string_view name) {
    const Class& base = class_named(*lowercase_copy(class_name), kMissingClassCode);
    if (!cls.is_subtype_of(base)) {
        throw_new("ReflectionException",
                  fmt::format("Fully qualified property name {}::${} does not specify a base class of {}",
                              base.display_name(), name, cls.display_name()),
                  kMissingClassCode);
    }
    return property_of(base, nullptr, *String::make(name));
}

ObjectRef get_property(const ClassSubject& self, const String& name) {
    const std::string_view text = name;
    const size_t separator = class_has_property(self, name) ? std::string_view::npos : text.find("::");
    return make_member_reflector(
        "ReflectionProperty",
        separator == std::string_view::npos
            ? property_of(*self.cls, self.instance.get(), name)
            : qualified_property(*self.cls, text.substr(0, separator), text.substr(separator + 2)));
}

ArrayRef get_properties(const ClassSubject& self, Filter filter) {
    ArrayRef reflected = Array::make();
    for (const PropertySubject& property : properties_of(self)) {
        if (passes(property.modifiers(), filter))
            reflected->append(make_member_reflector("ReflectionProperty", property));
    }
    return reflected;
}

ArrayRef get_static_properties(const ClassSubject& self) {
    initialize_class(*self.cls);
    ArrayRef values = Array::make();
    for (const PropertySubject& each : properties_of(self)) {
        if (!each.modifiers().is_static) continue;
        const Value& value = static_value_of(*each.property);
        if (!value.is_undef()) values->set(each.name(), value);
    }
    return values;
}

const Property* find_static(const Class& cls, const String& name) {
    initialize_class(cls);
    const Property* property = find_property(cls, name);
    return property && property->modifiers.is_static ? property : nullptr;
}

Value get_static_property_value(const ClassSubject& self, const String& name, const Value& fallback) {
    const Property* property = find_static(*self.cls, name);
    if (property && !static_value_of(*property).is_undef()) return static_value_of(*property);
    if (!fallback.is_undef()) return fallback;
    if (property == nullptr) refuse("Property {}::${} does not exist", self.cls->display_name(), name);
    throw_error("Typed property {}::${} must not be accessed before initialization",
                property->owner->display_name(), name);
}

void set_static_property_value(const ClassSubject& self, const String& name, const Value& value) {
    const Property* property = find_static(*self.cls, name);
    if (property == nullptr)
        refuse("Class {} does not have a property named {}", self.cls->display_name(), name);
    assign_static(*property, value);
}

ArrayRef get_default_properties(const ClassSubject& self) {
    initialize_class(*self.cls);
    ArrayRef defaults = Array::make();
    const std::vector<PropertySubject> properties = properties_of(self);
    for (const bool is_static : {true, false}) {
        for (const PropertySubject& each : properties) {
            if (each.modifiers().is_static != is_static || !each.has_default()) continue;
            defaults->set(each.name(), initial_value_of(*each.property));
        }
    }
    return defaults;
}

// ---- Constants and cases

bool has_constant(const ClassSubject& self, const String& name) {
    return self.cls->constants.find(name) != nullptr;
}

ArrayRef get_constants(const ClassSubject& self, Filter filter) {
    ArrayRef values = Array::make();
    for (const ClassConstant* constant : self.cls->constants) {
        const Value& value = value_of(*constant);
        if (passes(constant->declaration->modifiers, filter))
            values->set(*constant->declaration->name, value);
    }
    return values;
}

Value get_constant(const ClassSubject& self, const String& name) {
    evaluate_constants(*self.cls);
    if (const ClassConstant* const* constant = self.cls->constants.find(name)) return value_of(**constant);
    deprecated("ReflectionClass::getConstant() for a non-existent constant is deprecated, use "
               "ReflectionClass::hasConstant() to check if the constant exists");
    return false;
}

ObjectRef reflect_constant(const ClassConstant& constant,
                           std::string_view reflector = "ReflectionClassConstant") {
    return make_member_reflector(reflector, ClassConstantSubject{.constant = &constant});
}

ArrayRef get_reflection_constants(const ClassSubject& self, Filter filter) {
    ArrayRef reflected = Array::make();
    for (const ClassConstant* constant : self.cls->constants) {
        if (passes(constant->declaration->modifiers, filter)) reflected->append(reflect_constant(*constant));
    }
    return reflected;
}

Value get_reflection_constant(const ClassSubject& self, const String& name) {
    const ClassConstant* const* constant = self.cls->constants.find(name);
    return constant ? Value(reflect_constant(**constant)) : Value(false);
}

void construct_enum(This self, const Value& object_or_name) {
    construct_class(self, object_or_name);
    const Class& cls = *subject_of<ClassSubject>(self.object).cls;
    if (is_enum(cls)) return;
    throw_new("ReflectionException", fmt::format("Class \"{}\" is not an enum", cls.display_name()),
              kMissingClassCode);
}

ObjectRef reflect_case(const ClassConstant& constant) {
    return reflect_constant(
        constant, is_backed_enum(*constant.owner) ? "ReflectionEnumBackedCase" : "ReflectionEnumUnitCase");
}

bool has_case(const ClassSubject& self, const String& name) {
    const ClassConstant* const* constant = self.cls->constants.find(name);
    return constant && (*constant)->declaration->is_enum_case;
}

ObjectRef get_case(const ClassSubject& self, const String& name) {
    if (!has_constant(self, name)) refuse("Case {}::{} does not exist", self.cls->display_name(), name);
    if (!has_case(self, name)) refuse("{}::{} is not a case", self.cls->display_name(), name);
    return reflect_case(**self.cls->constants.find(name));
}

ArrayRef get_cases(const ClassSubject& self) {
    ArrayRef cases = Array::make();
    for (const ClassConstant* constant : self.cls->constants) {
        if (constant->declaration->is_enum_case) cases->append(reflect_case(*constant));
    }
    return cases;
}

bool is_backed(const ClassSubject& self) {
    return is_backed_enum(*self.cls);
}

Value get_backing_type(const ClassSubject& self) {
    return reflect_type({.mask = self.declaration().backing_type}, nullptr);
}

// ---- Making instances

template <typename Call>
ObjectRef construct_instance(const Class& cls, bool has_arguments, Call call) {
    ObjectRef object = instantiate(cls);
    run_constructor(*object, [&] {
        const Function* constructor =
            constructor_for(cls, cls.magic.construct ? cls.magic.construct->scope : &cls);
        if (!is_public_or_absent(constructor))
            refuse("Access to non-public constructor of class {}", cls.display_name());
        if (constructor != nullptr) {
            call(bound_method(*object, *constructor));
        } else if (has_arguments) {
            refuse("Class {} does not have a constructor, so you cannot pass any constructor arguments",
                   cls.display_name());
        }
    });
    return object;
}

ObjectRef new_instance(Frame& frame, const ClassSubject& self, Arguments arguments) {
    return construct_instance(*self.cls, !arguments.empty(), [&](const Callable& constructor) {
        forward_call(frame, constructor, arguments);
    });
}

ObjectRef new_instance_args(const ClassSubject& self, const Array& arguments) {
    return construct_instance(*self.cls, !arguments.is_empty(),
                              [&](const Callable& constructor) { constructor.apply(arguments); });
}

ObjectRef new_instance_without_constructor(const ClassSubject& self) {
    const Class& cls = *self.cls;
    if (cls.is_builtin() && cls.modifiers.is_final && (cls.native != nullptr || cls.is_throwable)) {
        refuse("Class {} is an internal class marked as final that cannot be instantiated without invoking "
               "its constructor",
               cls.display_name());
    }
    return instantiate(cls);
}

constexpr Builtin kClassMethods[] = {
    builtin<construct_class>("__construct(object|string $objectOrClass)"),
    builtin<describe_class>("__toString(): string"),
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

constexpr Builtin kEnumMethods[] = {
    builtin<construct_enum>("__construct(object|string $objectOrClass)"),
    builtin<has_case>("hasCase(string $name): bool"),
    builtin<get_case>("getCase(string $name): ReflectionEnumUnitCase"),
    builtin<get_cases>("getCases(): array"),
    builtin<is_backed>("isBacked(): bool"),
    builtin<get_backing_type>("getBackingType(): ?ReflectionNamedType"),
};

constexpr std::string_view kClassMembers =
    "const IS_IMPLICIT_ABSTRACT = 16; const IS_EXPLICIT_ABSTRACT = 64; const IS_FINAL = 32; "
    "const IS_READONLY = 65536; public string $name;";

constexpr BuiltinClass kClassClasses[] = {
    reflector_class<ClassSubject>("class ReflectionClass implements Reflector", kClassMethods, kClassMembers),
    reflector_class<ClassSubject>("class ReflectionObject extends ReflectionClass", kObjectMethods),
    reflector_class<ClassSubject>("class ReflectionEnum extends ReflectionClass", kEnumMethods),
};

} // namespace

void add_class_classes(Library& library) {
    library.add(kClassClasses);
}

} // namespace calf::reflection
