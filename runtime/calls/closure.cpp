#include "runtime/calls/closure.h"

#include <string>

#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

const Class& closure_class() {
    Runtime& engine = runtime();
    if (engine.closure_class == nullptr) [[unlikely]] {
        engine.closure_class = &builtin_class("Closure");
    }
    return *engine.closure_class;
}

std::vector<Value> copy_variables(const std::vector<Value>& variables) {
    std::vector<Value> copies;
    copies.reserve(variables.size());
    for (const Value& variable : variables) {
        copies.push_back(variable.deref_if_sole());
    }
    return copies;
}

// The name that the closure was made from, which for __call is the method that it stands in for.
const String& target_name(const Callable& target) {
    return target.magic_name ? *target.magic_name : *target.function->name;
}

const Class* called_class_of(const Callable& target) {
    return target.this_object ? &target.this_object->cls() : target.called_class;
}

ArrayRef describe_variables(const FunctionDeclaration& declaration, const std::vector<Value>& values) {
    ArrayRef described = Array::make_hash();
    for (size_t index = 0; index < declaration.statics.size(); ++index) {
        const StaticVariable& variable = declaration.statics[index];
        const ArrayKey name = ArrayKey::verbatim(*variable.name);
        if (index < values.size() && !values[index].is_undef()) {
            described->set(name, values[index].deref_if_sole());
        } else if (!variable.initial.is_undef()) {
            described->set(name, variable.initial);
        }
    }
    return described;
}

ArrayRef describe_parameters(const Callable& target) {
    ArrayRef described = Array::make_hash();
    if (target.magic_name) {
        described->set("$arguments", "<optional>");
        return described;
    }
    const FunctionDeclaration& declaration = target.function->declaration;
    for (const Parameter& parameter : declaration.parameters) {
        const bool is_required = described->size() < declaration.required_count;
        described->set(fmt::format("{}${}", parameter.by_reference ? "&" : "", *parameter.name),
                       is_required ? "<required>" : "<optional>");
    }
    return described;
}

// PHP's warning for a $this that the closure cannot have, or nothing.
std::string objection_to_this(const Closure& closure, const Object* new_this) {
    const Function& function = *closure.target.function;
    const bool is_method = closure.is_from_callable && function.scope != nullptr;
    if (new_this != nullptr) {
        if (function.modifiers.is_static) return "Cannot bind an instance to a static closure";
        if (!is_method || new_this->cls().is_subtype_of(*function.scope)) return {};
        return fmt::format("Cannot bind method {}::{}() to object of class {}",
                           function.scope->display_name(), target_name(closure.target),
                           new_this->cls().display_name());
    }
    if (is_method && !function.modifiers.is_static) return "Cannot unbind $this of method";
    if (!closure.is_from_callable && closure.target.this_object && function.declaration.uses_this) {
        return "Cannot unbind $this of closure using $this";
    }
    return {};
}

std::string objection_to_scope(const Closure& closure, const Class* new_scope) {
    const Class* scope = closure.target.function->scope;
    if (new_scope == scope) return {};
    if (new_scope != nullptr && new_scope->is_builtin()) {
        return fmt::format("Cannot bind closure to scope of internal class {}", new_scope->display_name());
    }
    if (!closure.is_from_callable) return {};
    return fmt::format("Cannot rebind scope of closure created from {}", scope ? "method" : "function");
}

Callable rebound_target(const Closure& closure, Object* new_this, const Class* new_scope) {
    Callable target = closure.target;
    target.called_class = new_this ? &new_this->cls() : new_scope;
    if (!closure.is_from_callable) {
        // Where there is a $this there must be a scope, and Closure itself serves as an empty one.
        const Class* scope = new_scope == nullptr && new_this != nullptr ? &closure_class() : new_scope;
        target.function = &runtime().functions->in_scope(target.function->declaration, scope);
    }
    target.this_object = ObjectRef::share(target.function->scope ? new_this : nullptr);
    if (target.function->scope == nullptr) target.called_class = nullptr;
    return target;
}

} // namespace

Closure::Closure(const Closure& original)
    : NativeState(original),
      unit(original.unit),
      target(original.target),
      is_from_callable(original.is_from_callable),
      variables(copy_variables(original.variables)) {}

ObjectRef Closure::make(const Function& function, Object* this_object, const Class* called_class) {
    ObjectRef object = Object::make(closure_class());
    auto& closure = object->native<Closure>();
    closure.unit = function.declaration.unit;
    closure.target.function = &function;
    closure.target.called_class = this_object ? &this_object->cls() : called_class;
    if (this_object != nullptr && !function.modifiers.is_static) closure.target.this_object = *this_object;
    if (const size_t count = function.declaration.statics.size()) {
        closure.variables = std::vector<Value>(count, Value::undef());
    }
    return object;
}

ObjectRef Closure::from_callable(Callable callable) {
    if (callable.closure) return std::move(callable.closure);
    ObjectRef object = Object::make(closure_class());
    auto& closure = object->native<Closure>();
    closure.target = std::move(callable);
    closure.is_from_callable = true;
    return object;
}

Closure* Closure::of(const Object& object) {
    return &object.cls() == runtime().closure_class ? &object.native<Closure>() : nullptr;
}

Callable Closure::callable() {
    Callable result = target;
    result.closure = object();
    return result;
}

std::string Closure::name() const {
    const Class* scope = is_from_callable ? target.function->scope : nullptr;
    if (scope == nullptr) return std::string(target_name(target).view());
    return fmt::format("{}::{}", *scope->name, target_name(target));
}

bool Closure::check_binding(const Object* new_this, const Class* new_scope) const {
    std::string objection = objection_to_this(*this, new_this);
    if (objection.empty()) objection = objection_to_scope(*this, new_scope);
    if (!objection.empty()) warning("{}, this will be an error in PHP 9", objection);
    return objection.empty();
}

ObjectRef Closure::bound_to(Object* new_this, const Class* new_scope) const {
    ObjectRef object = Object::make(closure_class());
    auto& bound = object->native<Closure>();
    bound.unit = unit;
    bound.target = rebound_target(*this, new_this, new_scope);
    bound.is_from_callable = is_from_callable;
    bound.variables = copy_variables(variables);
    return object;
}

Callable Closure::callable_on(Object& new_this) {
    if (target.function->declaration.is_generator) {
        return bound_to(&new_this, &new_this.cls())->native<Closure>().callable();
    }
    Callable result = rebound_target(*this, &new_this, &new_this.cls());
    result.closure = object();
    return result;
}

void Closure::visit_children(ChildVisitor& visitor) {
    target.visit_children(visitor);
    for (Value& variable : variables) {
        visitor.visit(variable);
    }
}

ArrayRef Closure::debug_properties() {
    const Function& function = *target.function;
    ArrayRef shown = Array::make_hash();
    const auto show_unless_empty = [&](std::string_view name, ArrayRef table) {
        if (!table->is_empty()) shown->set(name, std::move(table));
    };
    if (is_from_callable) {
        shown->set("function", name());
    } else {
        shown->set("name", function.name);
        shown->set("file", function.declaration.unit->file);
        shown->set("line", function.declaration.line);
    }
    if (!target.magic_name) {
        show_unless_empty("static", describe_variables(function.declaration,
                                                       is_from_callable ? function.statics : variables));
    }
    if (target.this_object) shown->set("this", target.this_object);
    show_unless_empty("parameter", describe_parameters(target));
    return shown;
}

// Only closures that were made from the same callable are equal without being identical.
std::optional<int> Closure::compare(Object& other) {
    const Closure* rival = of(other);
    if (rival == nullptr) return std::nullopt;
    if (rival == this) return 0;
    const bool is_same = is_from_callable && rival->is_from_callable &&
                         target.function == rival->target.function &&
                         target.this_object.get() == rival->target.this_object.get() &&
                         called_class_of(target) == called_class_of(rival->target) &&
                         target_name(target).equals(target_name(rival->target));
    return is_same ? 0 : 1;
}

} // namespace calf
