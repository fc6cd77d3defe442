// ReflectionMethod.

#include "library/core/forwarding.h"
#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/calls/closure.h"
#include "runtime/classes/instances.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

FunctionSubject method_by_full_name(const String& full_name) {
    const size_t separator = full_name.view().find("::");
    if (separator == std::string_view::npos) {
        refuse("{} must be a valid method name", describe_argument(1));
    }
    const Class& cls = class_named(*String::make(full_name.view().substr(0, separator)));
    return method_of(cls, nullptr, full_name.view().substr(separator + 2));
}

void construct_method(Frame& frame, This self, const Value& owner, const String* name) {
    if (frame.argument_count == 1) {
        deprecated("Calling ReflectionMethod::__construct() with 1 argument is deprecated, use "
                   "ReflectionMethod::createFromMethodName() instead");
        check_pending();
    }
    if (name != nullptr) {
        Object* instance = owner.is_object() ? &owner.as_object() : nullptr;
        return point_at_member(self.object, method_of(class_of(owner), instance, *name));
    }
    if (owner.is_object())
        throw_argument_value_error(2, "cannot be null when argument #1 ($objectOrMethod) is an object");
    point_at_member(self.object, method_by_full_name(owner.as_string()));
}

ObjectRef create_from_method_name(Frame& frame, const String& full_name) {
    const FunctionSubject method = method_by_full_name(full_name);
    ObjectRef reflector = instantiate(*frame.called_class());
    point_at_member(*reflector, method);
    return reflector;
}

bool is_constructor(const FunctionSubject& self) {
    return equals_ignoring_case(self.name(), "__construct");
}

bool is_destructor(const FunctionSubject& self) {
    return equals_ignoring_case(self.name(), "__destruct");
}

Callable bind_to_instance(const FunctionSubject& self, Object& instance) {
    if (!instance.cls().is_subtype_of(*self.scope())) {
        refuse("Given object is not an instance of the class this method was declared in");
    }
    if (self.is_invoke) return Closure::of(instance)->callable();
    return {.function = self.function, .this_object = instance, .closure = self.closure};
}

ObjectRef get_method_closure(const FunctionSubject& self, Object* instance) {
    if (self.modifiers().is_static)
        return Closure::from_callable(
            {.function = self.function, .called_class = self.scope(), .closure = self.closure});
    if (instance == nullptr) throw_argument_value_error(1, "cannot be null for non-static methods");
    return Closure::from_callable(bind_to_instance(self, *instance));
}

Callable bind_for_call(const FunctionSubject& self, Object* instance) {
    if (self.modifiers().is_abstract) {
        refuse("Trying to invoke abstract method {}::{}()", self.scope()->display_name(), self.name());
    }
    if (self.modifiers().is_static)
        return {.function = self.function, .called_class = self.found_in, .closure = self.closure};
    if (instance == nullptr) {
        refuse("Trying to invoke non static method {}::{}() without an object", self.scope()->display_name(),
               self.name());
    }
    return bind_to_instance(self, *instance);
}

Value invoke_method(Frame& frame, const FunctionSubject& self, Object* instance, Arguments arguments) {
    return forward_call(frame, bind_for_call(self, instance), arguments);
}

Value apply_method(const FunctionSubject& self, Object* instance, const Array& arguments) {
    return bind_for_call(self, instance).apply(arguments);
}

bool has_prototype(const FunctionSubject& self) {
    return !self.is_invoke && self.function->prototype != nullptr;
}

ObjectRef get_prototype(const FunctionSubject& self) {
    if (!has_prototype(self))
        refuse("Method {}::{} does not have a prototype", self.found_in->display_name(), self.name());
    const Function& prototype = *self.function->prototype;
    return reflect_method(prototype, *prototype.scope);
}

constexpr Builtin kMethodMethods[] = {
    builtin<construct_method>("__construct(object|string $objectOrMethod, ?string $method = null)"),
    builtin<create_from_method_name>("static createFromMethodName(string $method): static"),
    kToString<FunctionSubject, describe_function>,
    kIsPublicMethod<FunctionSubject>,
    kIsPrivateMethod<FunctionSubject>,
    kIsProtectedMethod<FunctionSubject>,
    builtin<has_modifier<FunctionSubject, &Modifiers::is_abstract>>("tentative isAbstract(): bool"),
    builtin<has_modifier<FunctionSubject, &Modifiers::is_final>>("tentative isFinal(): bool"),
    builtin<is_constructor>("tentative isConstructor(): bool"),
    builtin<is_destructor>("tentative isDestructor(): bool"),
    builtin<get_method_closure>("tentative getClosure(?object $object = null): Closure"),
    kGetModifiers<FunctionSubject>,
    builtin<invoke_method>("tentative invoke(?object $object, mixed ...$args): mixed", kTakesNamedVariadics),
    builtin<apply_method>("tentative invokeArgs(?object $object, array $args): mixed"),
    kGetDeclaringClass<FunctionSubject>,
    builtin<get_prototype>("tentative getPrototype(): ReflectionMethod"),
    builtin<has_prototype>("hasPrototype(): bool"),
    kSetAccessible,
};

constexpr std::string_view kMethodMembers =
    "const IS_STATIC = 16; const IS_PUBLIC = 1; const IS_PROTECTED = 2; const IS_PRIVATE = 4; "
    "const IS_ABSTRACT = 64; const IS_FINAL = 32; public string $class;";

constexpr BuiltinClass kMethodClasses[] = {
    reflector_class<FunctionSubject>("class ReflectionMethod extends ReflectionFunctionAbstract",
                                     kMethodMethods, kMethodMembers),
};

} // namespace

void add_method_class(Library& library) {
    library.add(kMethodClasses);
}

} // namespace calf::reflection
