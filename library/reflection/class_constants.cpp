// ReflectionClassConstant.

#include "library/reflection/descriptions.h"
#include "library/reflection/members.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"

namespace calf::reflection {
namespace {

void construct_class_constant(This self, const Value& owner, const String& name) {
    point_at_member(self.object, constant_of(class_of(owner), name));
}

bool is_case(const ClassConstantSubject& self) {
    return self.is_case();
}

constexpr Builtin kClassConstantMethods[] = {
    kPrivateClone,
    builtin<construct_class_constant>("__construct(object|string $class, string $constant)"),
    kToString<ClassConstantSubject, describe_class_constant>,
    kGetName<ClassConstantSubject>,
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
