// ReflectionFunctionAbstract and ReflectionFunction.

#include "library/core/forwarding.h"
#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/calls/closure.h"

namespace calf::reflection {
namespace {

Closure* closure_of(const FunctionSubject& self) {
    return self.closure && !self.is_invoke ? Closure::of(*self.closure) : nullptr;
}

bool is_closure(const FunctionSubject& self) {
    return closure_of(self) != nullptr;
}

bool is_anonymous_function(const FunctionSubject& self) {
    return self.is_anonymous();
}

bool is_generator(const FunctionSubject& self) {
    return self.declaration().is_generator;
}

bool is_variadic_function(const FunctionSubject& self) {
    return self.declaration().is_variadic();
}

bool returns_reference(const FunctionSubject& self) {
    return self.declaration().returns_reference;
}

Value get_closure_this(const FunctionSubject& self) {
    const Closure* closure = closure_of(self);
    return closure && closure->target.this_object ? Value(closure->target.this_object) : Value();
}

Value get_closure_scope_class(const FunctionSubject& self) {
    return reflect_class_or_null(is_closure(self) ? self.scope() : nullptr);
}

Value get_closure_called_class(const FunctionSubject& self) {
    const Closure* closure = closure_of(self);
    if (closure == nullptr) return {};
    const Callable& target = closure->target;
    if (target.this_object) return reflect_class(target.this_object->cls());
    return reflect_class_or_null(target.called_class ? target.called_class : self.scope());
}

// Undef if it has no value yet.
Value current_static(const FunctionSubject& self, size_t index) {
    const Closure* closure = closure_of(self);
    const std::vector<Value>& values =
        closure && !closure->is_from_callable ? closure->variables : self.function->statics;
    return index < values.size() ? values[index].deref_if_sole() : Value::undef();
}

ArrayRef get_closure_used_variables(const FunctionSubject& self) {
    ArrayRef used = Array::make();
    const auto& statics = self.declaration().statics;
    for (size_t index = 0; index < statics.size(); ++index) {
        if (!statics[index].initial.is_undef()) continue;
        Value value = current_static(self, index);
        if (!value.is_undef()) used->set(*statics[index].name, std::move(value));
    }
    return used;
}

ArrayRef get_static_variables(const FunctionSubject& self) {
    ArrayRef variables = Array::make();
    if (self.is_invoke) return variables;
    const auto& statics = self.declaration().statics;
    for (size_t index = 0; index < statics.size(); ++index) {
        Value value = current_static(self, index);
        if (value.is_undef()) value = statics[index].initial;
        if (!value.is_undef()) variables->set(*statics[index].name, std::move(value));
    }
    return variables;
}

int64_t get_number_of_parameters(const FunctionSubject& self) {
    return static_cast<int64_t>(self.declaration().parameters.size());
}

int64_t get_number_of_required_parameters(const FunctionSubject& self) {
    return self.declaration().required_count;
}

ArrayRef get_parameters(const FunctionSubject& self) {
    ArrayRef parameters = Array::make();
    for (uint32_t position = 0; position < self.declaration().parameters.size(); ++position) {
        parameters->append(make_reflector("ReflectionParameter", ParameterSubject{{}, self, position}));
    }
    return parameters;
}

template <bool IsTentative>
bool has_return_type(const FunctionSubject& self) {
    const FunctionDeclaration& declaration = self.declaration();
    return declaration.return_type.is_declared() && declaration.has_tentative_return_type == IsTentative;
}

template <bool IsTentative>
Value get_return_type(const FunctionSubject& self) {
    if (!has_return_type<IsTentative>(self)) return {};
    return reflect_type(self.declaration().return_type);
}

void construct_function(This self, const Value& function) {
    point_at(self.object, function_of(function));
}

bool is_disabled() {
    return false;
}

Callable callable_of(const FunctionSubject& self) {
    return self.closure ? Closure::of(*self.closure)->callable() : Callable{.function = self.function};
}

Value invoke_function(Frame& frame, const FunctionSubject& self, Arguments arguments) {
    return forward_call(frame, callable_of(self), arguments);
}

Value apply_function(const FunctionSubject& self, const Array& arguments) {
    return callable_of(self).apply(arguments);
}

ObjectRef get_function_closure(const FunctionSubject& self) {
    return Closure::from_callable(callable_of(self));
}

constexpr Builtin kAbstractFunctionMethods[] = {
    kPrivateClone,
    builtin<in_namespace<FunctionSubject>>("tentative inNamespace(): bool"),
    builtin<is_closure>("tentative isClosure(): bool"),
    builtin<is_deprecated<FunctionSubject>>("tentative isDeprecated(): bool"),
    builtin<is_internal<FunctionSubject>>("tentative isInternal(): bool"),
    builtin<is_user_defined<FunctionSubject>>("tentative isUserDefined(): bool"),
    builtin<is_generator>("tentative isGenerator(): bool"),
    builtin<is_variadic_function>("tentative isVariadic(): bool"),
    builtin<has_modifier<FunctionSubject, &Modifiers::is_static>>("tentative isStatic(): bool"),
    builtin<get_closure_this>("tentative getClosureThis(): ?object"),
    builtin<get_closure_scope_class>("tentative getClosureScopeClass(): ?ReflectionClass"),
    builtin<get_closure_called_class>("tentative getClosureCalledClass(): ?ReflectionClass"),
    builtin<get_closure_used_variables>("getClosureUsedVariables(): array"),
    kGetDocComment<FunctionSubject>,
    builtin<get_end_line<FunctionSubject>>("tentative getEndLine(): int|false"),
    builtin<get_extension<FunctionSubject>>("tentative getExtension(): ?ReflectionExtension"),
    builtin<get_extension_name<FunctionSubject>>("tentative getExtensionName(): string|false"),
    builtin<get_file_name<FunctionSubject>>("tentative getFileName(): string|false"),
    kGetName<FunctionSubject>,
    builtin<get_namespace_name<FunctionSubject>>("tentative getNamespaceName(): string"),
    builtin<get_number_of_parameters>("tentative getNumberOfParameters(): int"),
    builtin<get_number_of_required_parameters>("tentative getNumberOfRequiredParameters(): int"),
    builtin<get_parameters>("tentative getParameters(): array"),
    builtin<get_short_name<FunctionSubject>>("tentative getShortName(): string"),
    builtin<get_start_line<FunctionSubject>>("tentative getStartLine(): int|false"),
    builtin<get_static_variables>("tentative getStaticVariables(): array"),
    builtin<returns_reference>("tentative returnsReference(): bool"),
    builtin<has_return_type<false>>("tentative hasReturnType(): bool"),
    builtin<get_return_type<false>>("tentative getReturnType(): ?ReflectionType"),
    builtin<has_return_type<true>>("hasTentativeReturnType(): bool"),
    builtin<get_return_type<true>>("getTentativeReturnType(): ?ReflectionType"),
    kGetAttributes<FunctionSubject>,
};

constexpr Builtin kFunctionMethods[] = {
    builtin<construct_function>("__construct(Closure|string $function)"),
    kToString<FunctionSubject, describe_function>,
    builtin<is_anonymous_function>("isAnonymous(): bool"),
    builtin<is_disabled>("tentative isDisabled(): bool #[Deprecated(since: '8.0', message: "
                         "'as ReflectionFunction can no longer be constructed for disabled functions')]"),
    builtin<invoke_function>("tentative invoke(mixed ...$args): mixed", kTakesNamedVariadics),
    builtin<apply_function>("tentative invokeArgs(array $args): mixed"),
    builtin<get_function_closure>("tentative getClosure(): Closure"),
};

constexpr BuiltinClass kFunctionClasses[] = {
    reflector_class<FunctionSubject>("abstract class ReflectionFunctionAbstract implements Reflector",
                                     kAbstractFunctionMethods, "public string $name;"),
    reflector_class<FunctionSubject>("class ReflectionFunction extends ReflectionFunctionAbstract",
                                     kFunctionMethods, "const IS_DEPRECATED = 2048;"),
};

} // namespace

void add_function_classes(Library& library) {
    library.add(kFunctionClasses);
}

} // namespace calf::reflection
