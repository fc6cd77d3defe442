#include "library/reflection/subjects.h"

#include <algorithm>

#include "runtime/binding/function_table.h"
#include "runtime/binding/signature.h"
#include "runtime/calls/closure.h"
#include "runtime/calls/methods.h"
#include "runtime/classes/enums.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

constexpr Builtin kBareInvoke = abstract_method("__invoke()");
constexpr Builtin kMagicCall = abstract_method("__call(mixed ...$arguments)");

struct StandInSignatures {
    // For Closure::__invoke() where there is no closure to give one.
    const Function& bare_invoke =
        runtime().functions->make(runtime().library->declare_method(kBareInvoke), nullptr);
    // For a closure over a name that __call() or __callStatic() gets.
    const FunctionDeclaration& magic_call = runtime().library->declare_method(kMagicCall);
};

std::string_view extension_of(const Class& cls) {
    const Library& library = *runtime().library;
    const auto& classes = library.classes();
    const auto found = std::find(classes.begin(), classes.end(), cls.declaration->builtin);
    return found == classes.end() ? std::string_view() : library.class_extensions()[found - classes.begin()];
}

const String* magic_name_of(const FunctionSubject& subject) {
    return subject.closure ? Closure::of(*subject.closure)->target.magic_name.get() : nullptr;
}

} // namespace

std::string_view ClassSubject::extension() const {
    return extension_of(*cls);
}

const String& FunctionSubject::name() const {
    if (is_invoke) return runtime().intern("__invoke");
    const String* magic_name = magic_name_of(*this);
    return magic_name != nullptr ? *magic_name : *function->name;
}

const FunctionDeclaration& FunctionSubject::declaration() const {
    return magic_name_of(*this) ? runtime().state<StandInSignatures>().magic_call : function->declaration;
}

std::string_view FunctionSubject::extension() const {
    if (is_invoke || function->declaration.unit != nullptr) return {};
    if (function->scope != nullptr) return extension_of(*function->scope);
    for (const Library::Area& area : runtime().library->areas()) {
        for (const Builtin& candidate : area.functions) {
            if (function_name_in(candidate.signature) == function->name->view()) return area.extension;
        }
    }
    return {};
}

std::string_view ConstantSubject::extension() const {
    for (const Library::ConstantTable& table : runtime().library->constant_tables()) {
        for (const BuiltinConstant& candidate : table.constants) {
            if (candidate.name == name().view()) return table.extension;
        }
    }
    return {};
}

bool PropertySubject::has_default() const {
    if (property == nullptr || property->is_virtual) return false;
    if (const Annotations* kept = annotations(); kept && kept->is_promoted) return false;
    return !property->is_typed() || (property->default_value && property->default_value->is_present());
}

void refuse_without_subject() {
    throw_error("Internal error: Failed to retrieve the reflection object");
}

void refuse_clone() {
    refuse("Cannot clone object using __clone()");
}

const Class& class_named(const String& name, int64_t error_code) {
    if (const Class* cls = load_class(name)) return *cls;
    throw_new("ReflectionException", fmt::format("Class \"{}\" does not exist", name.c_str()), error_code);
}

const Class& class_of(const Value& object_or_name, int64_t error_code) {
    return object_or_name.is_object() ? object_or_name.as_object().cls()
                                      : class_named(object_or_name.as_string(), error_code);
}

FunctionSubject function_of(const Value& closure_or_name) {
    if (closure_or_name.is_object()) {
        Object& closure = closure_or_name.as_object();
        return {.function = Closure::of(closure)->target.function, .closure = closure};
    }
    const Function* function = find_function(closure_or_name.as_string());
    if (function == nullptr) refuse("Function {}() does not exist", closure_or_name.as_string().c_str());
    return {.function = function};
}

std::optional<FunctionSubject> find_method(const Class& cls, Object* instance, std::string_view name) {
    if (cls.name->view() == "Closure" && equals_ignoring_case(name, "__invoke")) {
        const Function* function = instance ? Closure::of(*instance)->target.function
                                            : &runtime().state<StandInSignatures>().bare_invoke;
        return FunctionSubject{
            .function = function, .found_in = &cls, .closure = ObjectRef::share(instance), .is_invoke = true};
    }
    const Function* method = cls.find_method(name);
    if (method == nullptr) return std::nullopt;
    return FunctionSubject{.function = method, .found_in = &cls};
}

FunctionSubject method_of(const Class& cls, Object* instance, std::string_view name) {
    std::optional<FunctionSubject> method = find_method(cls, instance, name);
    if (!method) refuse("Method {}::{}() does not exist", cls.display_name(), name);
    return std::move(*method);
}

const Property* find_property(const Class& cls, const String& name) {
    const Property* const* found = cls.properties.find(name);
    if (found == nullptr) return nullptr;
    return (*found)->modifiers.visibility == Visibility::Private && (*found)->owner != &cls ? nullptr
                                                                                            : *found;
}

bool has_dynamic_property(const Object* instance, const String& name) {
    return instance && instance->dynamic_properties &&
           instance->dynamic_properties->contains(ArrayKey::verbatim(name));
}

ObjectRef reflect_class(const Class& cls) {
    return make_reflector(is_enum(cls) ? "ReflectionEnum" : "ReflectionClass", ClassSubject{.cls = &cls});
}

Value reflect_class_or_null(const Class* cls) {
    return cls ? Value(reflect_class(*cls)) : Value();
}

ObjectRef reflect_function(FunctionSubject function) {
    if (function.scope() == nullptr) return make_reflector("ReflectionFunction", function);
    function.found_in = function.scope();
    return reflect_method(function);
}

ObjectRef reflect_constant(std::string_view reflector, const ClassConstant& constant) {
    return make_member_reflector(reflector, ClassConstantSubject{.constant = &constant});
}

ObjectRef reflect_method(const FunctionSubject& method) {
    return make_member_reflector("ReflectionMethod", method);
}

ObjectRef reflect_method(const Function& method, const Class& found_in) {
    return reflect_method({.function = &method, .found_in = &found_in});
}

} // namespace calf::reflection
