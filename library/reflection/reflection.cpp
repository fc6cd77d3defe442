#include "library/reflection/reflection.h"

#include "library/library.h"
#include "library/reflection/modifiers.h"
#include "runtime/binding/library.h"

namespace calf::reflection {
namespace {

constexpr Builtin kReflectionMethods[] = {
    builtin<modifier_names>("static tentative getModifierNames(int $modifiers): array"),
};

constexpr BuiltinClass kBaseClasses[] = {
    {.header = "class ReflectionException extends Exception"},
    {.header = "class Reflection", .methods = kReflectionMethods},
    {.header = "interface Reflector extends Stringable"},
};

} // namespace
} // namespace calf::reflection

namespace calf {

void add_reflection_builtins(Library& library) {
    library.add(reflection::kBaseClasses);
    reflection::add_function_classes(library);
    reflection::add_parameter_class(library);
    reflection::add_type_classes(library);
    reflection::add_method_class(library);
    reflection::add_class_classes(library);
    reflection::add_property_class(library);
    reflection::add_class_constant_class(library);
    reflection::add_extension_classes(library);
    reflection::add_reference_class(library);
    reflection::add_attribute_class(library);
    reflection::add_enum_classes(library);
    reflection::add_coroutine_classes(library);
    reflection::add_constant_class(library);
}

} // namespace calf
