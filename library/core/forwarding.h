#pragma once

#include <vector>

#include "runtime/binding/library.h"
#include "runtime/calls/closure.h"

namespace calf {

// Passes a built-in's variadic arguments on, the named ones too. They are copied, for its line in a trace.
// What the callee throws stays pending.
inline Value forward_call(Frame& frame, const Callable& callee, Arguments arguments) {
    std::vector<Value> copies(arguments.begin(), arguments.end());
    return callee.attempt(copies, frame.named_arguments()).unwrapped();
}

} // namespace calf
