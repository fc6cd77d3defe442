#include "runtime/binding/function_table.h"

#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {

const Function* FunctionTable::find(std::string_view name) {
    const StringRef key = lowercase_copy(name);
    if (const Function* const* known = by_name_.find(*key)) return *known;
    const FunctionDeclaration* builtin = runtime().library->declare_function(*key);
    return builtin != nullptr ? by_name_.set(*key, &make(*builtin, nullptr)) : nullptr;
}

void FunctionTable::declare(const FunctionDeclaration& declaration) {
    const String& name = *declaration.name;
    const Function* existing = find(name);
    const bool replaces = are_redefinable && existing != nullptr && !existing->is_builtin() &&
                          existing->declaration.unit != declaration.unit;
    if (existing != nullptr && !replaces) {
        std::string message = fmt::format("Cannot redeclare {}()", name);
        if (!existing->is_builtin()) {
            const FunctionDeclaration& first = existing->declaration;
            message +=
                fmt::format(" (previously declared in {}:{})", *first.unit->file, first.body.ops[0].line);
        }
        raise_fatal(Severity::CompileError, message, {*declaration.unit->file, declaration.line});
    }
    by_name_.set(*lowercase_string(name), &make(declaration, nullptr));
    for (const Function** cache : std::exchange(caches_, {})) {
        *cache = nullptr;
    }
}

Function& FunctionTable::make(const FunctionDeclaration& declaration, const Class* scope) {
    return functions_.emplace_back(declaration, scope);
}

const Function& FunctionTable::in_scope(const FunctionDeclaration& declaration, const Class* scope) {
    const Function*& function = by_scope_[{&declaration, scope}];
    if (function == nullptr) function = &make(declaration, scope);
    return *function;
}

} // namespace calf
