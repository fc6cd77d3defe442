#include "optimizer/callees.h"

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "runtime/classes/class_table.h"
#include "runtime/execution/function_table.h"
#include "runtime/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// The lowercase names of the functions that each unit declares, conditionally or not.
class DeclaredFunctions {
public:
    bool has(const Unit& unit, std::string_view name) {
        auto [entry, is_new] = names_.try_emplace(&unit);
        std::unordered_set<std::string>& names = entry->second;
        if (is_new) {
            for (const auto& function : unit.functions) {
                if (function->kind == FunctionDeclaration::Kind::Function)
                    names.insert(lowercase(*function->name));
            }
        }
        return !names.empty() && names.contains(lowercase(name));
    }

private:
    std::unordered_map<const Unit*, std::unordered_set<std::string>> names_;
};

// Null unless the operand is a constant string.
const String* name_in(const Bytecode& code, Operand operand) {
    if (!operand.is_const()) return nullptr;
    const Value& constant = code.constants[operand.index];
    return constant.is_string() ? &constant.as_string() : nullptr;
}

// For `static`, the class that it is or extends.
const Class* find_named_class(const Function& caller, const Bytecode& code, const Op& init) {
    if (init.op1.kind == OperandKind::Self) return caller.scope;
    if (init.op1.kind == OperandKind::Parent) return caller.scope ? caller.scope->parent : nullptr;
    if (init.op1.kind == OperandKind::Static) {
        return caller.declaration.kind == FunctionDeclaration::Kind::Method ? caller.scope : nullptr;
    }
    // Finding a built-in class links it, which is not worth it for a call with no argument.
    const String* name = name_in(code, init.op1);
    return name && init.extended != 0 ? find_class(*name) : nullptr;
}

bool is_private(const Function& method) {
    return method.modifiers.visibility == Visibility::Private;
}

// A method that the caller may not use is no answer, because __call() can stand in for it.
const Function* find_method(const Function& caller, const Class* cls, const String* name) {
    const Function* method = cls && name ? cls->find_method(*name) : nullptr;
    if (!method || !is_accessible(method->modifiers.visibility, *method->scope, caller.scope)) return nullptr;
    return method;
}

// The method as seen from a class that the receiver is or extends.
Callee overridable(const Class& cls, const Function* method) {
    if (!method) return {};
    if (cls.modifiers.is_final) return {method};
    // A subclass is free to give these another signature.
    if (is_private(*method) || method == cls.magic.construct) return {};
    return {method, !method->modifiers.is_final};
}

Callee find_instance_method(const Function& caller, const Bytecode& code, const Op& init) {
    if (init.op1.kind != OperandKind::This || !has_own_this(caller)) return {};
    const Function* method = find_method(caller, caller.scope, name_in(code, init.op2));
    if (method && is_private(*method)) return {method};
    return overridable(*caller.scope, method);
}

Callee find_static_method(const Function& caller, const Bytecode& code, const Op& init) {
    const Class* cls = find_named_class(caller, code, init);
    if (!cls) return {};
    const Function* method = find_method(caller, cls, name_in(code, init.op2));
    return init.op1.kind == OperandKind::Static ? overridable(*cls, method) : Callee{method};
}

Callee find_constructor(const Function& caller, const Bytecode& code, const Op& init) {
    if (init.op1.kind == OperandKind::Static) return {};
    const Class* cls = find_named_class(caller, code, init);
    return {cls ? cls->magic.construct : nullptr};
}

} // namespace

std::optional<bool> Callee::takes_by_reference(uint32_t position) const {
    if (!function || (may_be_overridden && !function->parameter_at(position))) return std::nullopt;
    return function->takes_by_reference(position);
}

Callees::Callees(const Function& caller, const Bytecode& code) : callees_(code.temporaries.size()) {
    for (const Op& op : code.ops) {
        switch (op.opcode) {
        case Opcode::INIT_FCALL_BY_NAME:
            callees_[op.result.index] = {find_function(caller, code, op)};
            break;
        case Opcode::INIT_METHOD_CALL:
            callees_[op.result.index] = find_instance_method(caller, code, op);
            break;
        case Opcode::INIT_STATIC_METHOD_CALL:
            callees_[op.result.index] = find_static_method(caller, code, op);
            break;
        case Opcode::NEW:
            callees_[op.op2.index] = find_constructor(caller, code, op);
            break;
        default:
            break;
        }
    }
}

const Function* Callees::find_function(const Function& caller, const Bytecode& code, const Op& init) {
    FunctionTable& functions = *runtime().functions;
    const String& name = *name_in(code, init.op1);
    const Function* named = functions.find(name);
    const Function* found = named || init.op2.is_none() ? named : functions.find(*name_in(code, init.op2));
    if (!found) return nullptr;
    if ((found->declaration.traits & kSeesCaller) != 0) may_see_caller_ = true;
    if (named) return named;

    // A script may go on to load the function that hides the global one, and a unit may declare it late.
    const FunctionDeclaration& source = caller.declaration;
    if (!found->is_builtin() || source.kind == FunctionDeclaration::Kind::Script) return nullptr;
    return runtime().state<DeclaredFunctions>().has(*source.unit, name) ? nullptr : found;
}

bool has_own_this(const Function& function) {
    return function.declaration.kind == FunctionDeclaration::Kind::Method && !function.modifiers.is_static &&
           function.scope != nullptr;
}

} // namespace calf
