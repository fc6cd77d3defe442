// ReflectionEnum, and the classes for its cases.

#include "runtime/classes/enums.h"

#include "library/reflection/class_members.h"
#include "library/reflection/members.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"

namespace calf::reflection {
namespace {

void construct_enum(This self, const Value& object_or_name) {
    const Class& cls = class_of(object_or_name, kMissingClassCode);
    point_at(self.object, ClassSubject{.cls = &cls});
    if (is_enum(cls)) return;
    throw_new("ReflectionException", fmt::format("Class \"{}\" is not an enum", cls.display_name()),
              kMissingClassCode);
}

ObjectRef reflect_case(const ClassConstant& constant) {
    const bool has_value = is_backed_enum(*constant.owner);
    return reflect_constant(has_value ? "ReflectionEnumBackedCase" : "ReflectionEnumUnitCase", constant);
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
    return reflect_type({.mask = self.declaration().backing_type});
}

void construct_unit_case(This self, const Value& owner, const String& name) {
    const ClassConstantSubject subject = constant_of(class_of(owner), name);
    point_at_member(self.object, subject);
    if (!subject.is_case()) refuse("Constant {}::{} is not a case", subject.scope()->display_name(), name);
}

void require_backed_case(const ClassConstantSubject& subject) {
    if (subject.is_case() && is_backed_enum(*subject.scope())) return;
    refuse("Enum case {}::{} is not a backed case", subject.scope()->display_name(), subject.name());
}

void construct_backed_case(This self, const Value& owner, const String& name) {
    construct_unit_case(self, owner, name);
    require_backed_case(subject_of<ClassConstantSubject>(self.object));
}

Value get_backing_value(const ClassConstantSubject& self) {
    require_backed_case(self); // A constructor that threw leaves any constant here.
    return *enum_case_value(self.value().as_object());
}

constexpr Builtin kEnumMethods[] = {
    builtin<construct_enum>("__construct(object|string $objectOrClass)"),
    builtin<has_case>("hasCase(string $name): bool"),
    builtin<get_case>("getCase(string $name): ReflectionEnumUnitCase"),
    builtin<get_cases>("getCases(): array"),
    builtin<is_backed>("isBacked(): bool"),
    builtin<get_backing_type>("getBackingType(): ?ReflectionNamedType"),
};

constexpr Builtin kUnitCaseMethods[] = {
    builtin<construct_unit_case>("__construct(object|string $class, string $constant)"),
    builtin<get_declaring_class<ClassConstantSubject>>("getEnum(): ReflectionEnum"),
    builtin<get_value<ClassConstantSubject>>("getValue(): UnitEnum"),
};

constexpr Builtin kBackedCaseMethods[] = {
    builtin<construct_backed_case>("__construct(object|string $class, string $constant)"),
    builtin<get_backing_value>("getBackingValue(): string|int"),
};

constexpr BuiltinClass kEnumClasses[] = {
    reflector_class<ClassSubject>("class ReflectionEnum extends ReflectionClass", kEnumMethods),
    reflector_class<ClassConstantSubject>("class ReflectionEnumUnitCase extends ReflectionClassConstant",
                                          kUnitCaseMethods),
    reflector_class<ClassConstantSubject>("class ReflectionEnumBackedCase extends ReflectionEnumUnitCase",
                                          kBackedCaseMethods),
};

} // namespace

void add_enum_classes(Library& library) {
    library.add(kEnumClasses);
}

} // namespace calf::reflection
