#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/binding/constants.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/initialization.h"
#include "runtime/model/class.h"
#include "runtime/model/upcalls.h"

// What reflection objects point at. A method takes its object's subject as a `const XSubject&` parameter.
namespace calf::reflection {

struct Subject {
    void visit_children(ChildVisitor& /*visitor*/) {}
};

struct ClassSubject : Subject {
    const String& name() const { return *cls->name; }
    const Modifiers& modifiers() const { return cls->modifiers; }
    const ClassDeclaration& declaration() const { return *cls->declaration; }
    const Annotations* annotations() const { return declaration().annotations; }
    const Class* scope() const { return cls; }
    static AttributeTarget target() { return AttributeTarget::Class; }
    bool is_user_code() const { return declaration().unit != nullptr; }
    std::string_view extension() const; // Empty for user code.
    void visit_children(ChildVisitor& visitor) { visitor.visit(instance); }

    const Class* cls = nullptr;
    ObjectRef instance; // Of a ReflectionObject.
};

struct FunctionSubject : Subject {
    const String& name() const;
    Modifiers modifiers() const { return is_invoke ? Modifiers{} : function->modifiers; }
    const FunctionDeclaration& declaration() const;
    const Annotations* annotations() const { return function->declaration.annotations; }
    const Class* scope() const { return is_invoke ? found_in : function->scope; }
    bool is_user_code() const { return !is_invoke && declaration().unit != nullptr; }
    bool is_anonymous() const {
        return !is_invoke && declaration().kind == FunctionDeclaration::Kind::Closure;
    }
    bool is_method() const { return function->declaration.kind == FunctionDeclaration::Kind::Method; }
    AttributeTarget target() const {
        return is_method() ? AttributeTarget::Method : AttributeTarget::Function;
    }
    std::string_view extension() const;
    void visit_children(ChildVisitor& visitor) { visitor.visit(closure); }

    const Function* function = nullptr;
    const Class* found_in = nullptr; // For a method: the class that was asked for it.
    ObjectRef closure;               // Keeps the function's unit loaded.
    bool is_invoke = false;          // The closure's __invoke(), which has the signature of its function.
};

struct ParameterSubject : Subject {
    const Parameter& parameter() const { return owner.declaration().parameters[position]; }
    const String& name() const { return *parameter().name; }
    const TypeDeclaration& type() const { return parameter().type; }
    const Annotations* annotations() const { return parameter().annotations; }
    const Class* scope() const { return owner.function->scope; }
    static AttributeTarget target() { return AttributeTarget::Parameter; }
    bool is_optional() const { return position >= owner.declaration().required_count; }
    void visit_children(ChildVisitor& visitor) { owner.visit_children(visitor); }

    FunctionSubject owner;
    uint32_t position = 0;
};

struct PropertySubject : Subject {
    const String& name() const { return *property_name; }
    Modifiers modifiers() const { return property ? property->modifiers : Modifiers{}; }
    TypeDeclaration type() const { return property ? property->type : TypeDeclaration{}; }
    const PropertyDeclaration* declaration() const { return property ? property->declaration : nullptr; }
    const Annotations* annotations() const { return declaration() ? declaration()->annotations : nullptr; }
    const Function* hook(HookKind kind) const { return property ? property->hooks[kind] : nullptr; }
    bool is_virtual() const { return property && property->is_virtual; }
    const Class* scope() const { return property ? property->owner : found_in; }
    static AttributeTarget target() { return AttributeTarget::Property; }
    bool has_default() const;

    const Property* property = nullptr; // Null for a dynamic one.
    const Class* found_in = nullptr;
    StringRef property_name;
};

struct ClassConstantSubject : Subject {
    const String& name() const { return *constant->declaration->name; }
    const Modifiers& modifiers() const { return constant->declaration->modifiers; }
    const Annotations* annotations() const { return constant->declaration->annotations; }
    const Class* scope() const { return constant->owner; }
    static AttributeTarget target() { return AttributeTarget::ClassConstant; }
    const TypeDeclaration& type() const { return constant->declaration->type; }
    const Value& value() const { return value_of(*constant); }
    bool is_case() const { return constant->declaration->is_enum_case; }

    const ClassConstant* constant = nullptr;
};

struct ConstantSubject : Subject {
    const String& name() const { return *constant->name; }
    const Value& value() const { return constant->value; }
    const Annotations* annotations() const { return constant->annotations; }
    static const Class* scope() { return nullptr; }
    static AttributeTarget target() { return AttributeTarget::Constant; }
    std::string_view extension() const;

    const GlobalConstant* constant = nullptr;
};

template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> text, Args&&... args) {
    throw_new("ReflectionException", fmt::vformat(text, fmt::make_format_args(args...)));
}
[[noreturn]] void refuse_without_subject();

// The state of a reflection object. It has no subject until its constructor has run.
template <typename S>
struct Reflector final : NativeState {
    void visit_children(ChildVisitor& visitor) override {
        if (subject) subject->visit_children(visitor);
    }
    void check_assignment(const String& name) override {
        refuse("Cannot set read-only property {}::${}", object().cls().display_name(), name);
    }

    std::optional<S> subject;
};

// A copy, since PHP code that a method runs may construct the object again.
template <typename S>
S subject_of(const Object& reflector) {
    const std::optional<S>& subject = reflector.native<Reflector<S>>().subject;
    if (!subject) refuse_without_subject();
    return *subject;
}

// Also fills in $name and $class, where the subject has them.
template <typename S>
void point_at(Object& reflector, const S& subject) {
    reflector.native<Reflector<S>>().subject = subject;
    if constexpr (requires { subject.name(); }) reflector.slots()[0] = subject.name();
}

template <typename S>
void point_at_member(Object& reflector, const S& subject) {
    point_at(reflector, subject);
    reflector.slots()[1] = subject.scope()->name;
}

template <typename S>
ObjectRef make_reflector(std::string_view class_name, const S& subject) {
    ObjectRef reflector = instantiate_builtin(class_name);
    point_at(*reflector, subject);
    return reflector;
}

template <typename S>
ObjectRef make_member_reflector(std::string_view class_name, const S& subject) {
    ObjectRef reflector = instantiate_builtin(class_name);
    point_at_member(*reflector, subject);
    return reflector;
}

template <typename S>
constexpr BuiltinClass reflector_class(std::string_view header, std::span<const Builtin> methods,
                                       std::string_view members = {}, uint8_t flags = 0) {
    return {
        .header = header,
        .members = members,
        .methods = methods,
        .native = &kLayoutOf<Reflector<S>>,
        .flags = static_cast<uint8_t>(flags | BuiltinClass::kNotSerializable | BuiltinClass::kNotCloneable)};
}

[[noreturn]] void refuse_clone();
inline constexpr Builtin kPrivateClone = builtin<refuse_clone>("private __clone(): void");

// The code of some of the exceptions about a class.
inline constexpr int64_t kMissingClassCode = -1;

// These throw a ReflectionException for what is missing.
const Class& class_named(const String& name, int64_t error_code = 0);
const Class& class_of(const Value& object_or_name, int64_t error_code = 0);
FunctionSubject function_of(const Value& closure_or_name);
FunctionSubject method_of(const Class& cls, Object* instance, std::string_view name);

// `instance` may be null. It matters only for a closure's __invoke().
std::optional<FunctionSubject> find_method(const Class& cls, Object* instance, std::string_view name);
// Null for an ancestor's private property too.
const Property* find_property(const Class& cls, const String& name);
bool has_dynamic_property(const Object* instance, const String& name);

// Gives a ReflectionEnum for an enum.
ObjectRef reflect_class(const Class& cls);
Value reflect_class_or_null(const Class* cls);
// A ReflectionMethod if it belongs to a class.
ObjectRef reflect_function(FunctionSubject function);
ObjectRef reflect_constant(std::string_view reflector, const ClassConstant& constant);
ObjectRef reflect_method(const FunctionSubject& method);
ObjectRef reflect_method(const Function& method, const Class& found_in);

} // namespace calf::reflection

namespace calf::binding {

template <std::derived_from<reflection::Subject> S>
struct Unpack<const S&> : TakesNoSlot {
    static S from(Frame& frame, uint32_t /*at*/) { return reflection::subject_of<S>(frame.self.as_object()); }
};

} // namespace calf::binding
