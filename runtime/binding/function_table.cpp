#include "runtime/binding/function_table.h"

#include "runtime/binding/library.h"
#include "runtime/model/folded_names.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"
#include "runtime/values/ascii.h"

namespace calf {

const Function* FunctionTable::find_by_key(const String& key) {
    if (const Function* const* known = by_name_.find(key)) return *known;
    const FunctionDeclaration* builtin = runtime().library->declare_function(key);
    return builtin != nullptr ? by_name_.set(key, &make(*builtin, nullptr)) : nullptr;
}

const Function* FunctionTable::find(std::string_view name) {
    return find_by_key(*lowercase_copy(name));
}

const Function* FunctionTable::find(const String& name) {
    return find_by_key(*folded_name(name));
}

void FunctionTable::declare(const FunctionDeclaration& declaration) {
    const String& name = *declaration.name;
    const Function* existing = find(name);
    const bool replaces = are_redefinable && existing != nullptr && !existing->is_builtin() &&
                          existing->declaration.unit != declaration.unit;
    if (existing != nullptr && !replaces) {
        std::string message = fmt::format("Cannot redeclare function {}()", name);
        if (!existing->is_builtin()) {
            const FunctionDeclaration& first = existing->declaration;
            message += fmt::format(" (previously declared in {}:{})", *first.unit->file, first.line);
        }
        raise_fatal(Severity::CompileError, message, {*declaration.unit->file, declaration.line});
    }
    by_name_.set(*lowercase_string(name), &make(declaration, nullptr));
    keep_for_good(declaration.unit);
    if (are_redefinable) runtime().executor->forget_callees();

    const size_t separator = name.view().rfind('\\');
    if (separator == std::string_view::npos) return;
    ++runtime().namespaced_declarations;
    const Function* hidden = find(name.view().substr(separator + 1));
    if (hidden != nullptr && hidden->is_builtin())
        runtime().executor->discard_code({Assumption::Kind::NoSuchFunction, name});
}

Function& FunctionTable::make(const FunctionDeclaration& declaration, const Class* scope) {
    Function& function = functions_.emplace_back(declaration, scope);
    if (wrapper_ != nullptr && function.is_builtin()) function.native = wrapper_(declaration);
    return function;
}

void FunctionTable::wrap_builtins(Wrapper wrapper) {
    if (std::exchange(wrapper_, wrapper) == wrapper) return;
    for (Function& function : functions_) {
        if (function.is_builtin()) function.native = wrapper(function.declaration);
    }
}

const Function& FunctionTable::in_scope(const FunctionDeclaration& declaration, const Class* scope) {
    const auto [entry, is_new] = by_scope_.try_emplace({&declaration, scope});
    if (is_new) entry->second = functions_.emplace(functions_.end(), declaration, scope);
    return *entry->second;
}

void FunctionTable::take_functions_of(const Unit& unit, std::list<Function>& taken) {
    for (const auto* list : {&unit.functions, &unit.annotation_thunks}) {
        for (const auto& declaration : *list) {
            auto entry = by_scope_.lower_bound({declaration.get(), nullptr});
            for (; entry != by_scope_.end() && entry->first.first == declaration.get();
                 entry = by_scope_.erase(entry)) {
                taken.splice(taken.end(), functions_, entry->second);
            }
        }
    }
}

} // namespace calf
