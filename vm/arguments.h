#pragma once

#include <span>

#include "runtime/model/callable.h"
#include "runtime/model/frame.h"

// Arguments that cannot go straight to a slot. From the first name or unpacking on, they are collected in
// FrameExtras::arguments, and bound to slots when the call starts.
namespace calf {

// The position that a name stands for; the variadic parameter's if no other has it. Throws if it is unknown.
uint32_t position_of_name(const Function& function, const String& name);

// Throws for an unknown name, or an argument that is given twice.
void collect_named_argument(Frame& call, const String& name, Value argument);
// Where the next collected argument without a name will go.
uint32_t next_collected_position(const Frame& call);
void collect_positional_argument(Frame& call, Value argument);

// Whether the argument at `position` must be a reference. A call that __call will get takes only values.
inline bool wants_reference(const Frame& call, uint32_t position) {
    return call.function->takes_by_reference(position);
}
bool requires_reference(const Frame& call, uint32_t position);
// "f(): Argument #2 ($x)"
std::string describe_parameter(const Function& function, uint32_t position);

// The arguments of a call from C++, with PHP's warning where a value stands for a reference.
ArrayRef collect_callback_arguments(const Callable& callee, std::span<Value> arguments, const Array* more);

// Puts the collected arguments in their slots, and packs those of a magic call. Returns whether a name
// skipped over a parameter. If it throws, the call has been discarded.
bool bind_collected_arguments(Frame& call);

// Everything about a built-in's call that is not plain: dynamic calls, names, counts and types.
void check_builtin_call(Frame& call);

} // namespace calf
