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

// The signature of Closure::__invoke() where there is no closure to give one.
struct BareInvoke {
    const Function& function =
        runtime().functions->make(runtime().library->declare_method(kBareInvoke), nullptr);
};

std::string_view extension_of(const Class& cls) {
    const Library& library = *runtime().library;
    const auto& classes = library.classes();
    const auto found = std::find(classes.begin(), classes.end(), cls.declaration->builtin);
    return found == classes.end() ? std::string_view() : library.class_extensions()[found - classes.begin()];
}

// A class owns the properties of its traits, but does not declare them.
const PropertyDeclaration* find_declaration(const Class& cls, const String& name) {
    for (const PropertyDeclaration& declared : cls.declaration->properties) {
        if (declared.name->equals(name)) return &declared;
    }
    for (const Class* trait : cls.traits) {
        if (const PropertyDeclaration* declared = find_declaration(*trait, name)) return declared;
    }
    return nullptr;
}

} // namespace

std::string_view ClassSubject::extension() const {
    return extension_of(*cls);
}

const String& FunctionSubject::name() const {
    if (is_invoke) return runtime().intern("__invoke");
    const Closure* state = closure ? Closure::of(*closure) : nullptr;
    return state && state->target.magic_name ? *state->target.magic_name : *function->name;
}

std::string_view FunctionSubject::extension() const {
    if (is_invoke || is_user_code()) return {};
    if (function->scope != nullptr) return extension_of(*function->scope);
    for (const Library::Area& area : runtime().library->areas()) {
        for (const Builtin& candidate : area.functions) {
            if (function_name_in(candidate.signature) == function->name->view()) return area.extension;
        }
    }
    return {};
}

const Annotations* PropertySubject::annotations() const {
    const PropertyDeclaration* declared = property ? find_declaration(*property->owner, name()) : nullptr;
    return declared ? declared->annotations : nullptr;
}

bool PropertySubject::has_default() const {
    if (property == nullptr) return false;
    if (const Annotations* kept = annotations(); kept && kept->is_promoted) return false;
    return !property->is_typed() || (property->default_value && property->default_value->is_present());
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
        const Function* function =
            instance ? Closure::of(*instance)->target.function : &runtime().state<BareInvoke>().function;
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

bool has_attribute(const Annotations* annotations, std::string_view name) {
    return annotations && std::any_of(annotations->attributes.begin(), annotations->attributes.end(),
                                      [&](const AttributeDeclaration& each) {
                                          return equals_ignoring_case(*each.name, name);
                                      });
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
