#pragma once

#include <list>
#include <map>
#include <utility>

#include "runtime/model/function.h"
#include "runtime/values/name_table.h"

namespace calf {

// Owns every Function of an engine, and knows the global ones by name.
class FunctionTable {
public:
    // In any case, and without a leading backslash. A built-in is bound when it is first found.
    const Function* find(std::string_view name);
    const Function* find(const String& name);
    // A fatal error if the name is taken and cannot be redefined.
    void declare(const FunctionDeclaration& declaration);

    // A new Function, for a method.
    Function& make(const FunctionDeclaration& declaration, const Class* scope);
    // The one Function of a closure, script or thunk in that scope.
    const Function& in_scope(const FunctionDeclaration& declaration, const Class* scope);
    // Moves out those that in_scope() made for a unit.
    void take_functions_of(const Unit& unit, std::list<Function>& taken);

    // Has each built-in, also those that are bound later, run what this gives in place of its own code.
    using Wrapper = NativeFunction (*)(const FunctionDeclaration& builtin);
    void wrap_builtins(Wrapper wrapper);

    // Every Function made so far.
    std::list<Function>& all() { return functions_; }

    // In the REPL a later unit may replace a user function, so no code may be optimized for one.
    bool are_redefinable = false;

private:
    const Function* find_by_key(const String& key);

    std::list<Function> functions_;
    Wrapper wrapper_ = nullptr;
    NameTable<const Function*> by_name_;
    std::map<std::pair<const FunctionDeclaration*, const Class*>, std::list<Function>::iterator> by_scope_;
};

} // namespace calf
