#include "runtime/calls/methods.h"

#include "runtime/binding/function_table.h"
#include "runtime/calls/closure.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/errors/errors.h"
#include "runtime/model/native_state.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// `method` is null if there is none of that name, and else is hidden from `scope`.
[[noreturn]] void throw_bad_call(const Class& cls, const Function* method, const String& name,
                                 const Class* scope) {
    if (method == nullptr) throw_error("Call to undefined method {}::{}()", cls.display_name(), name.c_str());
    throw_error("Call to {} method {}::{}() from {}", visibility_name(method->modifiers.visibility),
                method->scope->display_name(), name, describe_scope(scope));
}

const Function& explicit_constructor(const Class& cls, const Object* current_this) {
    const Function* constructor = cls.magic.construct;
    if (constructor == nullptr) throw_error("Cannot call constructor");
    if (current_this != nullptr && &current_this->cls() != constructor->scope &&
        constructor->modifiers.visibility == Visibility::Private) {
        throw_error("Cannot call private {}::__construct()", cls.display_name());
    }
    return *constructor;
}

void warn_of_static_trait_call(const Function& method, const String& name) {
    if (method.scope->kind != ClassKind::Trait) return;
    deprecated("Calling static trait method {}::{} is deprecated, it should only be called on a class using "
               "the trait",
               method.scope->display_name(), name);
}

std::optional<Callable> delegated_method(Object& object, const String& name) {
    NativeState* state = object.native_state();
    Object* delegate = state != nullptr ? state->method_delegate() : nullptr;
    if (delegate == nullptr) return std::nullopt;
    check_native_stack();
    const Function* method = delegate->cls().find_method(name);
    if (method == nullptr || !is_accessible(*method, calling_scope()))
        return instance_fallback(*delegate, name);
    return method_callable(*method, delegate, delegate->cls());
}

} // namespace

const Function& unshadowed(const Function& found, const Class* scope) {
    if (scope == nullptr || found.scope == scope || !found.scope->is_subtype_of(*scope)) return found;
    const Function* own = scope->find_method(*found.name);
    const bool is_hidden = own && own->scope == scope && own->modifiers.visibility == Visibility::Private;
    return is_hidden ? *own : found;
}

Callable method_callable(const Function& method, Object* object, const Class& called_class) {
    if (object == nullptr) return {.function = &method, .called_class = &called_class};
    if (method.modifiers.is_static) return {.function = &method, .called_class = &object->cls()};
    return bound_method(*object, method);
}

std::optional<Callable> instance_fallback(Object& object, const String& name) {
    if (const Function* call = object.cls().magic.call) {
        return Callable{.function = call, .this_object = object, .magic_name = name};
    }
    Closure* closure = Closure::of(object);
    if (closure != nullptr && equals_ignoring_case(name, "__invoke")) return closure->callable();
    if (is_incomplete(object.cls())) throw_incomplete_use(object, "call a method");
    return delegated_method(object, name);
}

std::optional<Callable> static_fallback(const Class& cls, const String& name, Object* current_this) {
    if (cls.magic.call != nullptr && current_this != nullptr && current_this->cls().is_subtype_of(cls)) {
        return instance_fallback(*current_this, name);
    }
    if (cls.magic.call_static == nullptr) return std::nullopt;
    if (cls.magic.call_static->modifiers.is_abstract) {
        throw_error("Cannot call abstract method {}::{}()", cls.magic.call_static->scope->display_name(),
                    name);
    }
    return Callable{.function = cls.magic.call_static, .called_class = &cls, .magic_name = name};
}

std::optional<Callable> invocation_of(Object& object) {
    if (Closure* closure = Closure::of(object)) return closure->callable();
    const Function* invoke = object.cls().magic.invoke;
    if (invoke == nullptr) return std::nullopt;
    return method_callable(*invoke, &object, object.cls());
}

std::optional<QualifiedName> split_qualified_name(std::string_view name) {
    const size_t colon = name.rfind(':');
    if (colon == std::string_view::npos || colon == 0 || name[colon - 1] != ':') return std::nullopt;
    return QualifiedName{name.substr(0, colon - 1), name.substr(colon + 1)};
}

const Function* find_function(std::string_view name) {
    return runtime().functions->find(without_leading_backslash(name));
}

const Function* find_function(const String& name) {
    return name.view().starts_with('\\') ? find_function(name.view()) : runtime().functions->find(name);
}

Callable resolve_method_call(Object& object, const String& name, const Class* scope) {
    if (NativeState* state = object.native_state()) state->check_method_call();
    const Class& cls = object.cls();
    const Function* method = cls.find_method(name);
    if (method != nullptr) {
        method = &unshadowed(*method, scope);
        if (is_accessible(*method, scope)) return method_callable(*method, &object, cls);
    }
    if (std::optional<Callable> fallback = instance_fallback(object, name)) return std::move(*fallback);

    throw_bad_call(cls, method, name, scope);
}

Callable resolve_static_call(const Class& cls, const String& name, const Class* scope, Object* current_this) {
    const bool is_constructor = equals_ignoring_case(name, "__construct");
    const Function* method =
        is_constructor ? &explicit_constructor(cls, current_this) : cls.find_method(name);
    if (!is_constructor && (method == nullptr || !is_accessible(*method, scope))) {
        std::optional<Callable> fallback = static_fallback(cls, name, current_this);
        if (!fallback) throw_bad_call(cls, method, name, scope);
        warn_of_static_trait_call(*fallback->function, name);
        return std::move(*fallback);
    }
    if (method->modifiers.is_abstract)
        throw_error("Cannot call abstract method {}()", method->display_name());
    warn_of_static_trait_call(*method, *method->name);
    if (method->modifiers.is_static) return method_callable(*method, nullptr, cls);
    if (current_this == nullptr || !current_this->cls().is_subtype_of(cls)) {
        throw_error("Non-static method {}() cannot be called statically", method->display_name());
    }
    return bound_method(*current_this, *method);
}

} // namespace calf
