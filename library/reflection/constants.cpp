// ReflectionConstant.

#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"

namespace calf::reflection {
namespace {

void construct_constant(This self, const String& written) {
    const GlobalConstant* constant =
        find_global_constant(written.view().substr(written.view().starts_with('\\') ? 1 : 0));
    if (constant == nullptr) refuse("Constant \"{}\" does not exist", written);
    point_at(self.object, ConstantSubject{.constant = constant});
    self.object.slots()[0] = written;
}

Value get_constant_file(const ConstantSubject& self) {
    return self.constant->file ? Value(self.constant->file) : Value(false);
}

constexpr Builtin kConstantMethods[] = {
    builtin<construct_constant>("__construct(string $name)"),
    builtin<get_name<ConstantSubject>>("getName(): string"),
    builtin<get_namespace_name<ConstantSubject>>("getNamespaceName(): string"),
    builtin<get_short_name<ConstantSubject>>("getShortName(): string"),
    builtin<get_value<ConstantSubject>>("getValue(): mixed"),
    builtin<is_deprecated<ConstantSubject>>("isDeprecated(): bool"),
    builtin<get_constant_file>("getFileName(): string|false"),
    builtin<get_extension<ConstantSubject>>("getExtension(): ?ReflectionExtension"),
    builtin<get_extension_name<ConstantSubject>>("getExtensionName(): string|false"),
    kToString<ConstantSubject, describe_constant>,
    kGetAttributes<ConstantSubject>,
};

constexpr BuiltinClass kConstantClasses[] = {
    reflector_class<ConstantSubject>("class ReflectionConstant implements Stringable, Reflector",
                                     kConstantMethods, "public string $name;",
                                     BuiltinClass::kForbidsDynamicProperties),
};

} // namespace

void add_constant_class(Library& library) {
    library.add(kConstantClasses);
}

} // namespace calf::reflection
