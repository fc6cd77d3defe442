// ReflectionProperty.

#include "runtime/classes/properties.h"

#include "library/reflection/descriptions.h"
#include "library/reflection/lazy_objects.h"
#include "library/reflection/members.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/initialization.h"
#include "runtime/operations/conversions.h"

namespace calf::reflection {
namespace {

void construct_property(This self, const Value& owner, const String& name) {
    point_at_member(self.object,
                    property_of(class_of(owner), owner.is_object() ? &owner.as_object() : nullptr, name));
}

StringRef get_mangled_name(const PropertySubject& self) {
    return self.property ? self.property->mangled_name : self.property_name;
}

Object& require_instance(const PropertySubject& self, Object* instance) {
    if (instance == nullptr) throw_argument_type_error(1, "must be provided for instance properties");
    if (!instance->cls().is_subtype_of(*self.scope())) {
        refuse("Given object is not an instance of the class this property was declared in");
    }
    return *instance;
}

Value get_property_value(const PropertySubject& self, Object* instance) {
    if (!self.modifiers().is_static)
        return read_property(require_instance(self, instance), self.name(), self.scope());
    const Value& value = static_value_of(*self.property);
    if (value.is_undef()) {
        throw_error("Typed static property {}::${} must not be accessed before initialization",
                    self.scope()->display_name(), self.name());
    }
    return value;
}

void set_static_value(const PropertySubject& self, const Value& first, const Value& second) {
    if (second.is_undef()) {
        deprecated("Calling ReflectionProperty::setValue() with a single argument is deprecated");
    } else if (!first.is_null() && !first.is_object()) {
        deprecated("Calling ReflectionProperty::setValue() with a 1st argument which is not null or an "
                   "object is deprecated");
    }
    check_pending();
    assign_static(*self.property, second.is_undef() ? first : second);
}

void set_property_value(const PropertySubject& self, const Value& instance, const Value& value) {
    if (self.modifiers().is_static) return set_static_value(self, instance, value);
    if (value.is_undef())
        throw_new("ArgumentCountError",
                  "ReflectionProperty::setValue() expects exactly 2 arguments, 1 given");
    if (!instance.is_object())
        throw_argument_type_error(1, "must be of type object, {} given", value_name(instance));
    write_property(instance.as_object(), self.name(), value, self.scope(), false);
}

Value get_raw_value(const PropertySubject& self, Object& instance) {
    const Property* property = effective_property(self, require_instance(self, &instance));
    if (property && property->modifiers.is_static) refuse("May not use getRawValue on static properties");
    if (property && property->is_hooked()) return read_raw_property(instance, *property);
    return read_property(instance, self.name(), self.scope());
}

void set_raw_value(const PropertySubject& self, Object& instance, const Value& value) {
    const Property* property = effective_property(self, instance);
    if (property && property->modifiers.is_static) refuse("May not use setRawValue on static properties");
    if (property && property->is_hooked() && instance.cls().is_subtype_of(*property->owner))
        return write_raw_property(instance, *property, value);
    write_property(instance, self.name(), value, self.scope(), false);
}

bool is_property_initialized(const PropertySubject& self, Object* instance) {
    if (self.modifiers().is_static) return !static_value_of(*self.property).is_undef();
    return has_property(require_instance(self, instance), self.name(), self.scope(), PropertyTest::Exists);
}

bool is_declared_property(const PropertySubject& self) {
    return self.property != nullptr;
}

bool is_dynamic_property(const PropertySubject& self) {
    return self.property == nullptr;
}

bool is_virtual_property(const PropertySubject& self) {
    return self.is_virtual();
}

template <Visibility Wanted>
bool has_set_visibility(const PropertySubject& self) {
    return self.modifiers().set_visibility == Wanted;
}

Value get_settable_type(const PropertySubject& self) {
    if (const Function* hook = self.hook(kSetHook)) return reflect_type(hook->parameter_at(0)->type);
    return self.is_virtual() ? reflect_type({.mask = may_be::kNever}) : get_type(self);
}

HookKind kind_of_hook(const Object& hook_type) {
    return enum_case_value(hook_type)->as_string().view() == hook_name(kGetHook) ? kGetHook : kSetHook;
}

bool has_hooks(const PropertySubject& self) {
    return self.property && self.property->is_hooked();
}

ArrayRef get_hooks(const PropertySubject& self) {
    ArrayRef hooks = Array::make();
    for (const HookKind kind : kHookKinds) {
        if (const Function* hook = self.hook(kind))
            hooks->set(hook_name(kind), reflect_function({.function = hook}));
    }
    return hooks;
}

bool has_hook(const PropertySubject& self, Object& hook_type) {
    return self.hook(kind_of_hook(hook_type)) != nullptr;
}

Value get_hook(const PropertySubject& self, Object& hook_type) {
    const Function* hook = self.hook(kind_of_hook(hook_type));
    return hook != nullptr ? Value(reflect_function({.function = hook})) : Value();
}

bool has_default_value(const PropertySubject& self) {
    return self.has_default();
}

Value get_property_default(const PropertySubject& self) {
    if (self.has_default()) return initial_value_of(*self.property);
    deprecated("ReflectionProperty::getDefaultValue() for a property without a default value is deprecated, "
               "use ReflectionProperty::hasDefaultValue() to check if the default value exists");
    return {};
}

constexpr Builtin kPropertyMethods[] = {
    kPrivateClone,
    builtin<construct_property>("__construct(object|string $class, string $property)"),
    kToString<PropertySubject, describe_property>,
    kGetName<PropertySubject>,
    builtin<get_mangled_name>("getMangledName(): string"),
    builtin<get_property_value>("tentative getValue(?object $object = null): mixed"),
    builtin<set_property_value>("tentative setValue(mixed $objectOrValue, mixed $value = UNKNOWN): void"),
    builtin<get_raw_value>("getRawValue(object $object): mixed"),
    builtin<set_raw_value>("setRawValue(object $object, mixed $value): void"),
    builtin<set_without_lazy_initialization>(
        "setRawValueWithoutLazyInitialization(object $object, mixed $value): void"),
    builtin<skip_lazy_initialization>("skipLazyInitialization(object $object): void"),
    builtin<is_lazy_property>("isLazy(object $object): bool"),
    builtin<is_property_initialized>("tentative isInitialized(?object $object = null): bool"),
    kIsPublicMethod<PropertySubject>,
    kIsPrivateMethod<PropertySubject>,
    kIsProtectedMethod<PropertySubject>,
    builtin<has_set_visibility<Visibility::Private>>("isPrivateSet(): bool"),
    builtin<has_set_visibility<Visibility::Protected>>("isProtectedSet(): bool"),
    builtin<has_modifier<PropertySubject, &Modifiers::is_static>>("tentative isStatic(): bool"),
    builtin<has_modifier<PropertySubject, &Modifiers::is_readonly>>("isReadOnly(): bool"),
    builtin<is_declared_property>("tentative isDefault(): bool"),
    builtin<is_dynamic_property>("isDynamic(): bool"),
    builtin<has_modifier<PropertySubject, &Modifiers::is_abstract>>("isAbstract(): bool"),
    builtin<is_virtual_property>("isVirtual(): bool"),
    builtin<is_promoted<PropertySubject>>("isPromoted(): bool"),
    kGetModifiers<PropertySubject>,
    kGetDeclaringClass<PropertySubject>,
    kGetDocComment<PropertySubject>,
    kSetAccessible,
    builtin<get_type<PropertySubject>>("tentative getType(): ?ReflectionType"),
    builtin<get_settable_type>("getSettableType(): ?ReflectionType"),
    builtin<has_type<PropertySubject>>("tentative hasType(): bool"),
    builtin<has_default_value>("hasDefaultValue(): bool"),
    builtin<get_property_default>("tentative getDefaultValue(): mixed"),
    kGetAttributes<PropertySubject>,
    builtin<has_hooks>("hasHooks(): bool"),
    builtin<get_hooks>("getHooks(): array"),
    builtin<has_hook>("hasHook(PropertyHookType $type): bool"),
    builtin<get_hook>("getHook(PropertyHookType $type): ?ReflectionMethod"),
    builtin<has_modifier<PropertySubject, &Modifiers::is_final>>("isFinal(): bool"),
};

constexpr std::string_view kPropertyMembers =
    "const IS_STATIC = 16; const IS_READONLY = 128; const IS_PUBLIC = 1; const IS_PROTECTED = 2; "
    "const IS_PRIVATE = 4; const IS_ABSTRACT = 64; const IS_PROTECTED_SET = 2048; "
    "const IS_PRIVATE_SET = 4096; const IS_VIRTUAL = 512; const IS_FINAL = 32; "
    "public string $name; public string $class;";

constexpr BuiltinClass kPropertyClasses[] = {
    reflector_class<PropertySubject>("class ReflectionProperty implements Stringable, Reflector",
                                     kPropertyMethods, kPropertyMembers),
    {.header = "enum PropertyHookType: string", .members = "case Get = 'get'; case Set = 'set';"},
};

} // namespace

void add_property_class(Library& library) {
    library.add(kPropertyClasses);
}

} // namespace calf::reflection
