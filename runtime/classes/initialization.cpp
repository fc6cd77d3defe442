// Evaluates the constant expressions of a class, each when it is first needed.

#include "runtime/classes/initialization.h"

#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/deprecations.h"
#include "runtime/classes/enum_members.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/type_checks.h"
#include "runtime/model/callable.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

class EvaluationMark {
public:
    explicit EvaluationMark(const ClassConstant& constant) : constant_(constant) {
        constant.is_being_evaluated = true;
    }
    EvaluationMark(const EvaluationMark&) = delete;
    ~EvaluationMark() { constant_.is_being_evaluated = false; }

private:
    const ClassConstant& constant_;
};

bool is_in_constant_expression() {
    const Frame* frame = core().frame;
    return frame != nullptr && frame->function->declaration.kind == FunctionDeclaration::Kind::Thunk;
}

// Only for the class operand of the running opcode.
std::string_view class_as_written(const Class& cls) {
    const OperandKind written = core().frame->current_op().op1.kind;
    if (written == OperandKind::Self) return "self";
    return written == OperandKind::Parent ? "parent" : cls.display_name();
}

const ClassConstant& accessible_constant(const Class& cls, std::string_view shown_class, const String& name,
                                         const Class* scope) {
    const ClassConstant* const* entry = cls.constants.find(name);
    if (entry == nullptr) throw_error("Undefined constant {}::{}", shown_class, name);
    const ClassConstant& constant = **entry;
    const Visibility visibility = constant.declaration->modifiers.visibility;
    if (!is_accessible(visibility, *constant.owner, scope)) {
        throw_error("Cannot access {} constant {}::{}", visibility_name(visibility), shown_class, name);
    }
    if (cls.kind == ClassKind::Trait) {
        throw_error("Cannot access trait constant {}::{} directly", shown_class, name);
    }
    warn_of_deprecated_constant(constant);
    return constant;
}

void coerce_to_declared_type(const ClassConstant& constant, Value& value) {
    const TypeDeclaration& type = constant.declaration->type;
    if (matches_type(value, type, {constant.owner, constant.owner}) || coerce_scalar(value, type.mask, true))
        return;
    throw_type_error("Cannot assign {} to class constant {}::{} of type {}", type_name(value),
                     constant.owner->display_name(), *constant.declaration->name, type.to_string());
}

void evaluate_default_slots(const Class& cls) {
    std::vector<Value> slots;
    slots.reserve(cls.slot_properties.size());
    for (const Property* property : cls.slot_properties) {
        const bool is_inherited = property->owner != &cls;
        slots.push_back(is_inherited ? cls.parent->default_slots[slots.size()] : initial_value_of(*property));
        slots.back().aux = Object::kUninitialized;
    }
    cls.default_slots = std::move(slots);
}

void evaluate_static_properties(const Class& cls) {
    for (const Property* property : cls.properties) {
        if (property->owner != &cls || !property->modifiers.is_static) continue;
        if (!property->static_value.is_undef()) continue;
        Value value = initial_value_of(*property);
        // An autoloader that the expression called may have initialized the class, and used the property.
        if (property->static_value.is_undef()) property->static_value = std::move(value);
    }
}

} // namespace

Value evaluate(const Initializer& initializer, const Class* scope) {
    if (initializer.thunk == nullptr) return initializer.value;
    const Function& thunk = runtime().functions->in_scope(*initializer.thunk, scope);
    return Callable{.function = &thunk, .called_class = scope}.call({});
}

const Value& value_of(const ClassConstant& constant) {
    if (!constant.value.is_undef()) return constant.value;
    check_native_stack();
    const ConstantDeclaration& declaration = *constant.declaration;
    Value value =
        declaration.value.is_present() ? evaluate(declaration.value, constant.owner) : Value::undef();
    if (!constant.value.is_undef()) return constant.value;
    if (declaration.is_enum_case)
        value = make_enum_case(*constant.owner, *declaration.name, std::move(value));
    coerce_to_declared_type(constant, value);
    return constant.value = std::move(value);
}

void evaluate_constants(const Class& cls) {
    for (const ClassConstant* constant : cls.constants) {
        value_of(*constant);
    }
}

Value initial_value_of(const Property& property) {
    if (property.default_value == nullptr) return property.is_typed() ? Value::undef() : Value();
    Value value = evaluate(*property.default_value, property.owner);
    if (property.is_typed() && !property.owner->is_builtin()) check_property_type(property, value, true);
    return value;
}

void initialize_class(const Class& cls) {
    if (cls.is_initialized) return;
    check_native_stack();
    if (cls.parent != nullptr) initialize_class(*cls.parent);
    // An enum's constants include its instances, which need the class initialized first.
    if (!is_enum(cls)) evaluate_constants(cls);
    evaluate_default_slots(cls);
    evaluate_static_properties(cls);
    cls.is_initialized = true;
}

const Value& class_constant(const Class& cls, const String& name, const Class* scope) {
    if (is_in_constant_expression())
        return class_constant_as_written(cls, class_as_written(cls), name, scope);
    const ClassConstant& constant = accessible_constant(cls, cls.display_name(), name, scope);
    // This is where a backed enum's values are checked.
    if (is_backed_enum(cls)) index_enum_cases(cls);
    return value_of(constant);
}

const Value& class_constant_as_written(const Class& cls, std::string_view written_class, const String& name,
                                       const Class* scope) {
    const ClassConstant& constant = accessible_constant(cls, written_class, name, scope);
    if (constant.is_being_evaluated) {
        throw_error("Cannot declare self-referencing constant {}::{}", written_class, name);
    }
    const EvaluationMark mark(constant);
    return value_of(constant);
}

} // namespace calf
