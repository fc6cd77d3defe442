#pragma once

#include <string>
#include <vector>

#include "runtime/model/callable.h"
#include "runtime/model/native_state.h"

namespace calf {

// The state of a Closure object.
class Closure : public NativeState {
public:
    Closure() = default;
    // The copy gets static variables of its own, and shares what was captured by reference.
    Closure(const Closure& original);

    // `function` is already in its scope: see FunctionTable::in_scope().
    static ObjectRef make(const Function& function, Object* this_object, const Class* called_class);
    // As f(...) and Closure::fromCallable().
    static ObjectRef from_callable(Callable callable);
    // Null if `object` is not a Closure.
    static Closure* of(const Object& object);

    // The target, with this closure as its holder of variables where it has its own.
    Callable callable();

    // "{closure:...}", or that of the function or method that it was made from.
    std::string name() const;

    // Whether PHP lets this closure have that $this and scope. Warns if not.
    bool check_binding(const Object* new_this, const Class* new_scope) const;
    // As bindTo(), for a binding that passed the check.
    ObjectRef bound_to(Object* new_this, const Class* new_scope) const;
    // What Closure::call() runs, for a binding that passed the check.
    Callable callable_on(Object& new_this);

    void visit_children(ChildVisitor& visitor) override;
    ArrayRef debug_properties() override;
    std::optional<int> compare(Object& other) override;

    UnitRef unit;
    Callable target;               // Its `closure` is null.
    bool is_from_callable = false; // Then it shares the function's own static variables.
    std::vector<Value> variables;  // Parallel to the declaration's statics; Undef until set.
};

} // namespace calf
