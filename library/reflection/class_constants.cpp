// ReflectionClassConstant.

#include "library/reflection/descriptions.h"
#include "library/reflection/members.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/classes/properties.h"

namespace calf::reflection {
namespace {

void construct_class_constant(This self, const Value& owner, const String& name) {
    point_at_member(self.object, constant_of(class_of(owner), name));
}

// Unlike other reflectors, it relies on its $name.
Value get_shown_name(This self, const ClassConstantSubject& /*subject*/) {
    return read_raw_property(self.object, *self.object.cls().slot_properties[0]);
}

std::string class_constant_to_string(This self, const ClassConstantSubject& subject) {
    get_shown_name(self, subject);
    return describe_class_constant(subject, {});
}

bool is_case(const ClassConstantSubject& self) {
    return self.is_case();
}

constexpr Builtin kClassConstantMethods[] = {
    kPrivateClone,
    builtin<construct_class_constant>("__construct(object|string $class, string $constant)"),
    builtin<class_constant_to_string>("__toString(): string"),
    builtin<get_shown_name>("tentative getName(): string"),
    builtin<get_value<ClassConstantSubject>>("tentative getValue(): mixed"),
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
    builtin<has_type<ClassConstantSubject>>("hasType(): bool"),
    builtin<get_type<ClassConstantSubject>>("getType(): ?ReflectionType"),
};

constexpr std::string_view kClassConstantMembers =
    "const IS_PUBLIC = 1; const IS_PROTECTED = 2; const IS_PRIVATE = 4; const IS_FINAL = 32; "
    "public string $name; public string $class;";

constexpr BuiltinClass kClassConstantClasses[] = {
    reflector_class<ClassConstantSubject>("class ReflectionClassConstant implements Stringable, Reflector",
                                          kClassConstantMethods, kClassConstantMembers),
};

} // namespace

void add_class_constant_class(Library& library) {
    library.add(kClassConstantClasses);
}

} // namespace calf::reflection
