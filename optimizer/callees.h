#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/model/function.h"
#include "runtime/support/small_vector.h"

namespace calf {

// What is known of a call's target: one edge of the call graph.
struct Callee {
    const Function* function = nullptr; // Null if nothing is known.
    bool may_be_overridden = false;     // Then only what an override must keep of the signature holds.
    // A built-in that a namespaced function can hide until the call first runs. Then only the way that it
    // takes its arguments is relied on, and that is among the body's assumptions.
    bool may_be_hidden = false;

    bool is_exact() const { return function != nullptr && !may_be_overridden && !may_be_hidden; }
    // Whether the argument is taken by reference, if that is certain.
    std::optional<bool> takes_by_reference(uint32_t position) const;
};

// The callee of each call in a body, looked up among the functions and classes that exist now. At first only
// names and $this tell; type inference then adds the methods of other receivers.
class Callees {
public:
    // Unless `resolves`, every callee stays unknown.
    Callees(const Function& caller, const Bytecode& code, bool resolves = true);

    const std::vector<Assumption>& assumptions() const { return assumptions_; }

    // `call` is a temporary of kind Call.
    const Callee& operator[](Operand call) const { return callees_[call.index]; }
    // Whether a call may reach a built-in that uses its caller's variables, such as compact().
    bool may_see_caller() const { return may_see_caller_; }

    // Looks up the method of an INIT_METHOD_CALL again, for this receiver.
    void refine(const Op& init, const ValueType& receiver);

private:
    Callee find_function(const Op& init);
    Callee find_static_method(const Op& init) const;
    Callee find_constructor(const Op& init) const;

    const Function& caller_;
    const Bytecode& code_;
    const bool resolves_;
    SmallVector<Callee, 64> callees_;
    bool may_see_caller_ = false;
    bool loads_code_ = false;
    std::vector<Assumption> assumptions_;
};

// Null unless the operand is a constant string.
const String* name_in(const Bytecode& code, Operand operand);

// The loaded class that a class operand names, or null. For `static`, the class that it is or extends.
const Class* find_named_class(const Function& function, const Bytecode& code, Operand operand);

// Whether $this is there, and is an instance of the function's scope. A closure can be bound to anything.
bool has_own_this(const Function& function);
ValueType type_of_this(const Function& function);

} // namespace calf
