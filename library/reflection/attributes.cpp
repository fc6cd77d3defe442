// ReflectionAttribute.

#include <algorithm>

#include "library/reflection/descriptions.h"
#include "library/reflection/instances.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/classes/initialization.h"
#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

constexpr int64_t kFilterByInstanceof = 2;
constexpr int64_t kEveryTarget = 127;
constexpr int64_t kIsRepeatable = 128;

struct AttributeSubject : Subject {
    const String& name() const { return *attribute->name; }

    const AttributeDeclaration* attribute = nullptr;
    const Annotations* siblings = nullptr;
    AttributeTarget target = AttributeTarget::Class;
    const Class* scope = nullptr;
    UnitRef unit;
};

// The compiler checks the uses of these.
constexpr std::pair<std::string_view, AttributeTarget> kBuiltinAttributeClasses[] = {
    {"Attribute", AttributeTarget::Class},
    {"AllowDynamicProperties", AttributeTarget::Class},
    {"ReturnTypeWillChange", AttributeTarget::Method},
    {"SensitiveParameter", AttributeTarget::Parameter},
};

int64_t get_target(const AttributeSubject& self) {
    return static_cast<int64_t>(self.target);
}

bool is_repeated(const AttributeSubject& self) {
    const auto& all = self.siblings->attributes;
    return std::count_if(all.begin(), all.end(), [&](const AttributeDeclaration& each) {
               return equals_ignoring_case(*each.name, self.name());
           }) > 1;
}

ArrayRef get_arguments(const AttributeSubject& self) {
    ArrayRef values = Array::make();
    for (const AttributeArgument& argument : self.attribute->arguments) {
        Value value = evaluate(argument.value, self.scope);
        if (argument.name) {
            values->set(*argument.name, std::move(value));
        } else {
            values->append(std::move(value));
        }
    }
    return values;
}

int64_t evaluate_flags(const AttributeDeclaration& marker, const Class& cls) {
    if (marker.arguments.empty()) return kEveryTarget;
    const Value flags = evaluate(marker.arguments[0].value, &cls);
    if (!flags.is_int()) {
        throw_error("Attribute::__construct(): Argument #1 ($flags) must be of type int, {} given",
                    type_name(flags));
    }
    if (flags.as_int() & ~(kEveryTarget | kIsRepeatable)) throw_error("Invalid attribute flags specified");
    return flags.as_int();
}

// What the class's own #[Attribute] allows.
int64_t flags_of(const Class& cls) {
    for (const auto& [name, target] : kBuiltinAttributeClasses) {
        if (cls.name->view() == name) return static_cast<int64_t>(target);
    }
    if (const Annotations* annotations = cls.declaration->annotations) {
        for (const AttributeDeclaration& attribute : annotations->attributes) {
            if (equals_ignoring_case(*attribute.name, "Attribute")) return evaluate_flags(attribute, cls);
        }
    }
    throw_error("Attempting to use non-attribute class \"{}\" as attribute", cls.display_name());
}

std::string list_targets(int64_t flags) {
    std::string list;
    for (int64_t bit = 1; bit < kEveryTarget; bit <<= 1) {
        if (!(flags & bit)) continue;
        if (!list.empty()) list += ", ";
        list += target_name(static_cast<AttributeTarget>(bit));
    }
    return list;
}

void check_use(const AttributeSubject& self, int64_t flags) {
    if (!(flags & get_target(self))) {
        throw_error("Attribute \"{}\" cannot target {} (allowed targets: {})", self.name(),
                    target_name(self.target), list_targets(flags));
    }
    if (!(flags & kIsRepeatable) && is_repeated(self))
        throw_error("Attribute \"{}\" must not be repeated", self.name());
}

ObjectRef instantiate_attribute(const AttributeSubject& self) {
    const Class* cls = load_class(self.name());
    if (cls == nullptr) throw_error("Attribute class \"{}\" not found", self.name());
    check_use(self, flags_of(*cls));
    const ArrayRef arguments = get_arguments(self);
    ObjectRef object = instantiate(*cls);
    run_constructor(*object, [&] {
        const Function* constructor = constructor_for(*cls, nullptr);
        if (constructor == nullptr) {
            if (arguments->is_empty()) return;
            throw_error("Attribute class {} does not have a constructor, cannot pass arguments",
                        cls->display_name());
        }

        bound_method(*object, *constructor).apply(*arguments);
    });
    return object;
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
    builtin<instantiate_attribute>("newInstance(): object"),
    builtin<attribute_to_string>("__toString(): string"),
    kPrivateClone,
    builtin<refuse_new_attribute>("private __construct()"),
};

constexpr BuiltinClass kAttributeClasses[] = {
    reflector_class<AttributeSubject>("class ReflectionAttribute implements Stringable, Reflector", kAttributeMethods,
                                      "const IS_INSTANCEOF = 2; public string $name;"),
};

} // namespace

ArrayRef reflect_attributes(const Annotations* annotations, AttributeTarget target, const Class* scope,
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
        if (!is_wanted(*attribute.name)) continue;
        found->append(
            make_reflector("ReflectionAttribute",
                           AttributeSubject{{}, &attribute, annotations, target, scope, annotations->unit}));
    }
    return found;
}

void add_attribute_class(Library& library) {
    library.add(kAttributeClasses);
}

} // namespace calf::reflection
