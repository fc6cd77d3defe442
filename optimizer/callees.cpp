#include "optimizer/callees.h"

#include <algorithm>
#include "optimizer/operands.h"
#include "optimizer/type_lattice.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

bool is_private(const Function& method) {
    return method.modifiers.visibility == Visibility::Private;
}

// A method that the caller may not use is no answer, because __call() can stand in for it.
Callee as_callee(const Function* method, const Class& cls, bool is_exact, const Class* scope) {
    if (method == nullptr || !is_accessible(*method, scope)) return {};
    if (is_exact || cls.modifiers.is_final) return {method};
    // A subclass is free to give these another signature.
    if (is_private(*method) || method == cls.magic.construct) return {};
    return {method, !method->modifiers.is_final};
}

// On an instance of the calling class, that class's private method wins over any other.
Callee find_instance_method(const ValueType& receiver, const String& name, const Class* scope) {
    const Function* own = scope != nullptr ? scope->find_method(name) : nullptr;
    if (own == nullptr || own->scope != scope || !is_private(*own)) {
        const Function* method = receiver.cls == scope ? own : receiver.cls->find_method(name);
        return as_callee(method, *receiver.cls, receiver.is_exact, scope);
    }
    return {receiver.cls->is_subtype_of(*scope) ? own : nullptr};
}

} // namespace

std::optional<bool> Callee::takes_by_reference(uint32_t position) const {
    if (!function || (may_be_overridden && !function->parameter_at(position))) return std::nullopt;
    return function->takes_by_reference(position);
}

Callees::Callees(const Function& caller, const Bytecode& code, bool resolves)
    : caller_(caller), code_(code), resolves_(resolves), callees_(code.temporaries.size()) {
    loads_code_ =
        std::ranges::any_of(code.ops, [](const Op& op) { return op.opcode == Opcode::INCLUDE_OR_EVAL; });
    for (const Op& op : code.ops) {
        if (!is_part_of_call(op.opcode)) continue;
        if (op.opcode == Opcode::INIT_FCALL_BY_NAME) {
            const Callee callee = find_function(op);
            if (resolves) callees_[op.result.index] = callee;
        } else if (op.opcode == Opcode::INIT_METHOD_CALL && op.op1.kind == OperandKind::This) {
            refine(op, type_of_this(caller));
        } else if (op.opcode == Opcode::INIT_STATIC_METHOD_CALL && resolves) {
            callees_[op.result.index] = find_static_method(op);
        } else if (op.opcode == Opcode::NEW && resolves) {
            callees_[op.op2.index] = find_constructor(op);
        }
    }
}

void Callees::refine(const Op& init, const ValueType& receiver) {
    const String* name = name_in(code_, init.op2);
    const bool can_tell = resolves_ && name != nullptr && receiver.cls != nullptr;
    callees_[init.result.index] = can_tell ? find_instance_method(receiver, *name, caller_.scope) : Callee{};
}

Callee Callees::find_function(const Op& init) {
    FunctionTable& functions = *runtime().functions;
    const String& name = *name_in(code_, init.op1);
    const Function* named = functions.find(name);
    const Function* found = named || init.op2.is_none() ? named : functions.find(*name_in(code_, init.op2));
    if (!found) return {};
    if ((found->declaration.traits & kSeesCaller) != 0) may_see_caller_ = true;
    if (functions.are_redefinable && !(named && named->is_builtin())) return {};
    if (named) return {named};

    // Code that is running cannot be replaced, so a call stays generic where it could be hidden before that
    // ends.
    const FunctionDeclaration& source = caller_.declaration;
    if (!found->is_builtin() || source.is_script() || source.unit->declares_functions_late || loads_code_)
        return {};
    if (resolves_) assumptions_.push_back({Assumption::Kind::NoSuchFunction, name});
    return {.function = found, .may_be_hidden = true};
}

Callee Callees::find_static_method(const Op& init) const {
    const Class* cls = find_named_class(caller_, code_, init.op1);
    const String* name = name_in(code_, init.op2);
    if (cls == nullptr || name == nullptr) return {};
    return as_callee(cls->find_method(*name), *cls, init.op1.kind != OperandKind::Static, caller_.scope);
}

Callee Callees::find_constructor(const Op& init) const {
    if (init.op1.kind == OperandKind::Static) return {};
    const Class* cls = find_named_class(caller_, code_, init.op1);
    return {cls ? cls->magic.construct : nullptr};
}

const String* name_in(const Bytecode& code, Operand operand) {
    if (!operand.is_const()) return nullptr;
    const Value& constant = code.constants[operand.index];
    return constant.is_string() ? &constant.as_string() : nullptr;
}

const Class* find_named_class(const Function& function, const Bytecode& code, Operand operand) {
    if (operand.kind == OperandKind::Self) return function.scope;
    if (operand.kind == OperandKind::Parent) return function.scope ? function.scope->parent : nullptr;
    if (operand.kind == OperandKind::Static) {
        return function.declaration.kind == FunctionDeclaration::Kind::Method ? function.scope : nullptr;
    }
    const String* name = name_in(code, operand);
    return name ? find_class(*name) : nullptr;
}

bool has_own_this(const Function& function) {
    return function.declaration.kind == FunctionDeclaration::Kind::Method && !function.modifiers.is_static &&
           function.scope != nullptr;
}

ValueType type_of_this(const Function& function) {
    return instance_of(has_own_this(function) ? function.scope : nullptr);
}

} // namespace calf
