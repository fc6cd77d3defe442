#pragma once

#include <span>

#include "runtime/model/callable.h"
#include "vm/instruction.h"

// Arguments that cannot go straight to their parameter's slot. Named ones wait in the slots after the
// positional ones. From an unpacking on, all are collected in FrameExtras::arguments. Both are bound when the
// call starts.
namespace calf {

// The position that a name stands for; the variadic parameter's if no other has it. Throws if it is unknown.
uint32_t position_of_name(const Function& function, const String& name);

// Throws for an unknown name, or one that a positional argument has taken.
void check_argument_name(const Frame& call, const String& name);
// Moves the named arguments of this DO_FCALL to their parameters' slots. Declines unless each has one.
bool arrange_named_arguments(Frame& call, const Instruction& op);
// What to do with them then.
void collect_waiting_arguments(Frame& call, const Array& names);

// Whether a site may cache the function. A closure's can be freed with its file, and another take its
// address.
inline bool is_permanent(const Function& function) {
    return function.declaration.kind != FunctionDeclaration::Kind::Closure;
}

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

// Puts the collected arguments in their slots, and packs those of a magic call. If it throws, the call has
// been discarded.
void bind_collected_arguments(Frame& call);

// Everything about a built-in's call that is not plain: dynamic calls, names, counts and types. False if
// an error is pending.
bool check_builtin_call(Frame& call);

} // namespace calf
