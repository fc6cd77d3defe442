// ReflectionParameter.

#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/binding/constants.h"
#include "runtime/calls/closure.h"
#include "runtime/classes/initialization.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

FunctionSubject method_in_pair(const Array& pair) {
    if (!pair.contains(0) || !pair.contains(1))
        refuse("Expected array($object, $method) or array($classname, $method)");
    const Value owner = pair.find_index(0)->deref();
    const Value name = pair.find_index(1)->deref();
    Object* instance = owner.is_object() ? &owner.as_object() : nullptr;
    const Class& cls = instance ? instance->cls() : class_named(*to_string(owner));
    return method_of(cls, instance, *to_string(name));
}

FunctionSubject owner_of_parameter(const Value& callable) {
    if (callable.is_array()) return method_in_pair(callable.as_array());
    if (callable.is_string()) return function_of(callable);
    if (!callable.is_object()) {
        refuse("{} must be a string, an array(class, method), or a callable object, {} given",
               describe_argument(1), value_name(callable));
    }
    Object& object = callable.as_object();
    return Closure::of(object) ? function_of(callable) : method_of(object.cls(), nullptr, "__invoke");
}

uint32_t position_of(const std::vector<Parameter>& parameters, const Value& wanted) {
    if (wanted.is_int()) {
        if (wanted.as_int() < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
        if (static_cast<size_t>(wanted.as_int()) < parameters.size())
            return static_cast<uint32_t>(wanted.as_int());
        refuse("The parameter specified by its offset could not be found");
    }
    for (uint32_t position = 0; position < parameters.size(); ++position) {
        if (parameters[position].name->equals(wanted.as_string())) return position;
    }
    refuse("The parameter specified by its name could not be found");
}

void construct_parameter(This self, const Value& callable, const Value& wanted) {
    const FunctionSubject owner = owner_of_parameter(callable);
    point_at(self.object, ParameterSubject{{}, owner, position_of(owner.declaration().parameters, wanted)});
}

bool is_passed_by_reference(const ParameterSubject& self) {
    return self.parameter().by_reference;
}

bool can_be_passed_by_value(const ParameterSubject& self) {
    return !self.parameter().by_reference || self.parameter().prefers_reference;
}

ObjectRef get_declaring_function(const ParameterSubject& self) {
    return reflect_function(self.owner);
}

Value get_parameter_class(const ParameterSubject& self) {
    const auto& classes = self.type().classes;
    const bool is_union = classes.size() > 1 || self.type().mask != 0;
    if (classes.empty() || (is_union && classes[0].size() > 1)) return {};
    const String& name = *classes[0][0].name;
    const bool is_parent = equals_ignoring_case(name, "parent");
    if (!is_parent && !equals_ignoring_case(name, "self")) return reflect_class(class_named(name));
    const Class* scope = self.scope();
    if (scope == nullptr)
        refuse("Parameter uses \"{}\" as type but function is not a class member", lowercase(name));
    if (!is_parent) return reflect_class(*scope);
    if (scope->parent == nullptr)
        refuse("Parameter uses \"parent\" as type although class does not have a parent");
    return reflect_class(*scope->parent);
}

template <TypeMask Wanted>
bool has_only_type(const ParameterSubject& self) {
    return self.type().classes.empty() && (self.type().mask & ~may_be::kNull) == Wanted;
}

bool parameter_allows_null(const ParameterSubject& self) {
    return !self.type().is_declared() || self.type().allows_null();
}

int64_t get_position(const ParameterSubject& self) {
    return self.position;
}

bool is_optional_parameter(const ParameterSubject& self) {
    return self.is_optional();
}

bool is_variadic_parameter(const ParameterSubject& self) {
    return self.parameter().is_variadic;
}

bool has_computed_default(const ParameterSubject& self) {
    return self.annotations() && self.annotations()->default_value.is_present();
}

bool names_class_constant(const ParameterSubject& self) {
    return is_internal(self.owner) && self.parameter().default_text.find("::") != std::string::npos;
}

bool is_default_value_available(const ParameterSubject& self) {
    if (self.owner.is_invoke) return false;
    return !self.parameter().default_value.is_undef() || has_computed_default(self) ||
           names_class_constant(self);
}

void require_default(const ParameterSubject& self) {
    if (!is_default_value_available(self)) refuse("Internal error: Failed to retrieve the default value");
}

Value get_parameter_default(const ParameterSubject& self) {
    require_default(self);
    if (names_class_constant(self)) {
        const std::string_view text = self.parameter().default_text;
        const size_t separator = text.find("::");
        return class_constant(builtin_class(text.substr(0, separator)),
                              *String::make(text.substr(separator + 2)), nullptr);
    }
    if (!has_computed_default(self)) return self.parameter().default_value;
    return evaluate(self.annotations()->default_value, self.scope());
}

// Empty if the default is not just a constant.
std::string_view default_constant_of(const ParameterSubject& self) {
    require_default(self);
    const std::string_view text = self.parameter().default_text;
    if (is_internal(self.owner))
        return names_class_constant(self) || (is_upper(text[0]) && find_constant(text) != nullptr) ? text
                                                                                                   : "";
    if (!has_computed_default(self)) return {};
    if (self.annotations()->default_source == "__CLASS__") return self.annotations()->default_source;
    return text.starts_with('<') ? "" : text;
}

bool is_default_value_constant(const ParameterSubject& self) {
    return !default_constant_of(self).empty();
}

Value get_default_value_constant_name(const ParameterSubject& self) {
    const std::string_view name = default_constant_of(self);
    return name.empty() ? Value() : Value(name);
}

constexpr Builtin kParameterMethods[] = {
    kPrivateClone,
    builtin<construct_parameter>("__construct($function, string|int $param)"),
    builtin<describe_parameter>("__toString(): string"),
    kGetName<ParameterSubject>,
    builtin<is_passed_by_reference>("tentative isPassedByReference(): bool"),
    builtin<can_be_passed_by_value>("tentative canBePassedByValue(): bool"),
    builtin<get_declaring_function>("tentative getDeclaringFunction(): ReflectionFunctionAbstract"),
    builtin<get_declaring_class<ParameterSubject>>("tentative getDeclaringClass(): ?ReflectionClass"),
    builtin<get_parameter_class>(
        "tentative getClass(): ?ReflectionClass "
        "#[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]"),
    builtin<has_type<ParameterSubject>>("tentative hasType(): bool"),
    builtin<get_type<ParameterSubject>>("tentative getType(): ?ReflectionType"),
    builtin<has_only_type<may_be::kArray>>(
        "tentative isArray(): bool "
        "#[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]"),
    builtin<has_only_type<may_be::kCallable>>(
        "tentative isCallable(): bool "
        "#[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]"),
    builtin<parameter_allows_null>("tentative allowsNull(): bool"),
    builtin<get_position>("tentative getPosition(): int"),
    builtin<is_optional_parameter>("tentative isOptional(): bool"),
    builtin<is_default_value_available>("tentative isDefaultValueAvailable(): bool"),
    builtin<get_parameter_default>("tentative getDefaultValue(): mixed"),
    builtin<is_default_value_constant>("tentative isDefaultValueConstant(): bool"),
    builtin<get_default_value_constant_name>("tentative getDefaultValueConstantName(): ?string"),
    builtin<is_variadic_parameter>("tentative isVariadic(): bool"),
    builtin<is_promoted<ParameterSubject>>("isPromoted(): bool"),
    kGetAttributes<ParameterSubject>,
};

constexpr BuiltinClass kParameterClasses[] = {
    reflector_class<ParameterSubject>("class ReflectionParameter implements Stringable, Reflector",
                                      kParameterMethods, "public string $name;"),
};

} // namespace

void add_parameter_class(Library& library) {
    library.add(kParameterClasses);
}

} // namespace calf::reflection
