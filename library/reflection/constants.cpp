// ReflectionConstant.

#include "runtime/binding/constants.h"

#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/operations/conversions.h"

namespace calf::reflection {
namespace {

struct ConstantSubject : Subject {
    const String& name() const { return *constant_name; }

    StringRef constant_name;
    const Value* value = nullptr;
};

void construct_constant(This self, const String& written) {
    const std::string_view name = written.view().substr(written.view().starts_with('\\') ? 1 : 0);
    const Value* value = find_constant(name);
    if (value == nullptr) refuse("Constant \"{}\" does not exist", written);
    point_at(self.object, ConstantSubject{{}, String::make(name), value});
    self.object.slots()[0] = written;
}

Value get_constant_value(const ConstantSubject& self) {
    return *self.value;
}

std::string constant_to_string(const ConstantSubject& self) {
    const bool is_builtin = !runtime().library->make_constant(self.name()).is_undef();
    return fmt::format("Constant [ {}{} {} ] {{ {} }}\n", is_builtin ? "<persistent> " : "",
                       type_name(*self.value), self.name(), describe_constant_value(*self.value));
}

constexpr Builtin kConstantMethods[] = {
    builtin<construct_constant>("__construct(string $name)"),
    builtin<get_name<ConstantSubject>>("getName(): string"),
    builtin<get_namespace_name<ConstantSubject>>("getNamespaceName(): string"),
    builtin<get_short_name<ConstantSubject>>("getShortName(): string"),
    builtin<get_constant_value>("getValue(): mixed"),
    builtin<constant_to_string>("__toString(): string"),
};

constexpr BuiltinClass kConstantClasses[] = {
    reflector_class<ConstantSubject>("class ReflectionConstant implements Reflector", kConstantMethods,
                                     "public string $name;"),
};

} // namespace

void add_constant_class(Library& library) {
    library.add(kConstantClasses);
}

} // namespace calf::reflection
