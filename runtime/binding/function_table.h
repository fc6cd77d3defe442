#pragma once

#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "runtime/model/function.h"
#include "runtime/values/name_table.h"

namespace calf {

// Owns every Function of an engine, and knows the global ones by name.
class FunctionTable {
public:
    // In any case, and without a leading backslash. A built-in is bound when it is first found.
    const Function* find(std::string_view name);
    // A fatal error if the name is taken and cannot be redefined.
    void declare(const FunctionDeclaration& declaration);
    // For a call site that remembers what find() gave. It is set to null when that may have changed.
    void note_cache(const Function*& cache) {
        if (are_redefinable) caches_.push_back(&cache);
    }

    // A new Function, for a method.
    Function& make(const FunctionDeclaration& declaration, const Class* scope);
    // The one Function of a closure, script or thunk in that scope.
    const Function& in_scope(const FunctionDeclaration& declaration, const Class* scope);

    // Every Function made so far.
    std::deque<Function>& all() { return functions_; }

    // In the REPL a later unit may replace a user function, so no code may be optimized for one.
    bool are_redefinable = false;

private:
    std::deque<Function> functions_;
    NameTable<const Function*> by_name_;
    std::map<std::pair<const FunctionDeclaration*, const Class*>, const Function*> by_scope_;
    std::vector<const Function**> caches_;
};

} // namespace calf
