// ReflectionClassConstant, and its subclasses for the cases of an enum.

#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/initialization.h"

namespace calf::reflection {
namespace {

void construct_class_constant(This self, const Value& owner, const String& name) {
    const Class& cls = class_of(owner);
    const ClassConstant* const* constant = cls.constants.find(name);
    if (constant == nullptr) refuse("Constant {}::{} does not exist", cls.display_name(), name);
    point_at_member(self.object, ClassConstantSubject{.constant = *constant});
}

std::string class_constant_to_string(const ClassConstantSubject& self) {
    return describe_class_constant(*self.constant, "");
}

Value get_class_constant_value(const ClassConstantSubject& self) {
    return value_of(*self.constant);
}

bool is_case(const ClassConstantSubject& self) {
    return self.constant->declaration->is_enum_case;
}

void construct_unit_case(This self, const Value& owner, const String& name) {
    construct_class_constant(self, owner, name);
    const auto subject = subject_of<ClassConstantSubject>(self.object);
    if (!is_case(subject)) refuse("Constant {}::{} is not a case", subject.scope()->display_name(), name);
}

void construct_backed_case(This self, const Value& owner, const String& name) {
    construct_unit_case(self, owner, name);
    const Class& cls = *subject_of<ClassConstantSubject>(self.object).scope();
    if (!is_backed_enum(cls)) refuse("Enum case {}::{} is not a backed case", cls.display_name(), name);
}

Value get_backing_value(const ClassConstantSubject& self) {
    // A constructor that threw leaves any constant here.
    const Value* value = is_case(self) ? enum_case_value(value_of(*self.constant).as_object()) : nullptr;
    if (value == nullptr)
        refuse("Enum case {}::{} is not a backed case", self.scope()->display_name(), self.name());
    return *value;
}

constexpr Builtin kClassConstantMethods[] = {
    builtin<construct_class_constant>("__construct(object|string $class, string $constant)"),
    builtin<class_constant_to_string>("__toString(): string"),
    kGetName<ClassConstantSubject>,
    builtin<get_class_constant_value>("tentative getValue(): mixed"),
    kIsPublicMethod<ClassConstantSubject>,
    kIsPrivateMethod<ClassConstantSubject>,
    kIsProtectedMethod<ClassConstantSubject>,
    builtin<has_modifier<ClassConstantSubject, &Modifiers::is_final>>("isFinal(): bool"),
    kGetModifiers<ClassConstantSubject>,
    kGetDeclaringClass<ClassConstantSubject>,
    kGetDocComment<ClassConstantSubject>,
    kGetAttributes<ClassConstantSubject>,
    builtin<is_case>("isEnumCase(): bool"),
    builtin<is_deprecated<ClassConstantSubject>>("isDeprecated(): bool"),
};

constexpr Builtin kUnitCaseMethods[] = {
    builtin<construct_unit_case>("__construct(object|string $class, string $constant)"),
    builtin<get_declaring_class<ClassConstantSubject>>("getEnum(): ReflectionEnum"),
    builtin<get_class_constant_value>("getValue(): UnitEnum"),
};

constexpr Builtin kBackedCaseMethods[] = {
    builtin<construct_backed_case>("__construct(object|string $class, string $constant)"),
    builtin<get_backing_value>("getBackingValue(): string|int"),
};

constexpr std::string_view kClassConstantMembers =
    "const IS_PUBLIC = 1; const IS_PROTECTED = 2; const IS_PRIVATE = 4; const IS_FINAL = 32; "
    "public string $name; public string $class;";

constexpr BuiltinClass kClassConstantClasses[] = {
    reflector_class<ClassConstantSubject>("class ReflectionClassConstant implements Reflector",
                                          kClassConstantMethods, kClassConstantMembers),
    reflector_class<ClassConstantSubject>("class ReflectionEnumUnitCase extends ReflectionClassConstant",
                                          kUnitCaseMethods),
    reflector_class<ClassConstantSubject>("class ReflectionEnumBackedCase extends ReflectionEnumUnitCase",
                                          kBackedCaseMethods),
};

} // namespace

void add_class_constant_classes(Library& library) {
    library.add(kClassConstantClasses);
}

} // namespace calf::reflection
