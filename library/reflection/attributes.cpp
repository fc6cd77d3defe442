// ReflectionAttribute.

#include "runtime/classes/attributes.h"

#include <algorithm>

#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

constexpr int64_t kFilterByInstanceof = 2;

struct AttributeSubject : Subject {
    const String& name() const { return *attribute->name; }

    const AttributeDeclaration* attribute = nullptr;
    const Annotations* siblings = nullptr;
    AttributePlace place;
    const Class* scope = nullptr;
    UnitRef unit;
};

int64_t get_target(const AttributeSubject& self) {
    return static_cast<int64_t>(self.place.target);
}

bool is_repeated(const AttributeSubject& self) {
    const auto& all = self.siblings->attributes;
    return std::count_if(all.begin(), all.end(), [&](const AttributeDeclaration& each) {
               return equals_ignoring_case(*each.name, self.name());
           }) > 1;
}

ArrayRef get_arguments(const AttributeSubject& self) {
    return evaluate_arguments(*self.attribute, self.scope);
}

ObjectRef new_attribute_instance(const AttributeSubject& self) {
    const Class* cls = load_class(self.name());
    if (cls == nullptr) throw_error("Attribute class \"{}\" not found", self.name());
    const std::string refusal = refusal_of_attribute(*cls, self.name(), self.place);
    if (!refusal.empty()) throw_error("{}", refusal);
    if (is_repeated(self) && !(attribute_flags_of(*cls) & kRepeatableAttribute))
        throw_error("Attribute \"{}\" must not be repeated", self.name());
    return instantiate_attribute(*cls, *self.attribute, self.siblings->unit, self.scope);
}

// A promoted parameter and its property share their attributes, but for a built-in one that fits only one.
bool is_for_promoted_twin(const AttributeDeclaration& attribute, AttributeTarget target) {
    const Class* cls = find_class(*attribute.name);
    if (cls == nullptr || !cls->is_builtin() || !find_attribute(cls->declaration->annotations, "Attribute"))
        return false;
    const int64_t flags = attribute_flags_of(*cls);
    const AttributeTarget twin =
        target == AttributeTarget::Parameter ? AttributeTarget::Property : AttributeTarget::Parameter;
    return !allows_target(flags, target) && allows_target(flags, twin);
}

std::string attribute_to_string(const AttributeSubject& self) {
    const auto& arguments = self.attribute->arguments;
    if (arguments.empty()) return fmt::format("Attribute [ {} ]\n", self.name());
    std::string text =
        fmt::format("Attribute [ {} ] {{\n  - Arguments [{}] {{\n", self.name(), arguments.size());
    for (size_t index = 0; index < arguments.size(); ++index) {
        const AttributeArgument& argument = arguments[index];
        text += fmt::format("    Argument #{} [ ", index);
        if (argument.name) text += fmt::format("{} = ", *argument.name);
        text += argument.value.thunk ? argument.source : describe_literal(argument.value.value);
        text += " ]\n";
    }
    return text + "  }\n}\n";
}

void refuse_new_attribute() {
    refuse("Cannot directly instantiate ReflectionAttribute");
}

constexpr Builtin kAttributeMethods[] = {
    builtin<get_name<AttributeSubject>>("getName(): string"),
    builtin<get_target>("getTarget(): int"),
    builtin<is_repeated>("isRepeated(): bool"),
    builtin<get_arguments>("getArguments(): array"),
    builtin<new_attribute_instance>("newInstance(): object"),
    builtin<attribute_to_string>("__toString(): string"),
    kPrivateClone,
    builtin<refuse_new_attribute>("private __construct()"),
};

constexpr BuiltinClass kAttributeClasses[] = {
    reflector_class<AttributeSubject>("class ReflectionAttribute implements Stringable, Reflector",
                                      kAttributeMethods, "const IS_INSTANCEOF = 2; public string $name;"),
};

} // namespace

ArrayRef reflect_attributes(const Annotations* annotations, const AttributePlace& place, const Class* scope,
                            const String* name, int64_t flags) {
    if (flags & ~kFilterByInstanceof) throw_argument_value_error(2, "must be a valid attribute filter flag");
    const Class* base = name && flags != 0 ? &require_class(*name) : nullptr;
    const auto is_wanted = [&](const String& written) {
        if (base == nullptr) return !name || equals_ignoring_case(written, *name);
        const Class* cls = load_class(written);
        return cls != nullptr && cls->is_subtype_of(*base);
    };
    ArrayRef found = Array::make();
    if (annotations == nullptr) return found;
    for (const AttributeDeclaration& attribute : annotations->attributes) {
        if (annotations->is_promoted && is_for_promoted_twin(attribute, place.target)) continue;
        if (!is_wanted(*attribute.name)) continue;
        found->append(
            make_reflector("ReflectionAttribute",
                           AttributeSubject{{}, &attribute, annotations, place, scope, annotations->unit}));
    }
    return found;
}

void add_attribute_class(Library& library) {
    library.add(kAttributeClasses);
}

} // namespace calf::reflection
