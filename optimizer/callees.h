#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/execution/function.h"

namespace calf {

// What is known of a call's target. Nothing that is declared later can make it untrue.
struct Callee {
    const Function* function = nullptr; // Null if nothing is known.
    bool may_be_overridden = false;     // Then only what an override must keep of the signature holds.

    // Whether the argument is taken by reference, if that is certain.
    std::optional<bool> takes_by_reference(uint32_t position) const;
};

// The callee of each call in a body, looked up among the functions and classes that exist now.
class Callees {
public:
    Callees(const Function& caller, const Bytecode& code);

    // `call` is a temporary of kind Call.
    const Callee& operator[](Operand call) const { return callees_[call.index]; }
    // Whether a call may reach a built-in that uses its caller's variables, such as compact().
    bool may_see_caller() const { return may_see_caller_; }

private:
    const Function* find_function(const Function& caller, const Bytecode& code, const Op& init);

    std::vector<Callee> callees_;
    bool may_see_caller_ = false;
};

// Whether $this is there, and is an instance of the function's scope. A closure can be bound to anything.
bool has_own_this(const Function& function);

} // namespace calf
