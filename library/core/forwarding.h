#pragma once

#include <vector>

#include "runtime/binding/library.h"
#include "runtime/calls/closure.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"

namespace calf {

// Passes a built-in's variadic arguments on, the named ones too. They are copied, for its line in a trace.
inline Value forward_call(Frame& frame, const Callable& callee, Arguments arguments) {
    std::vector<Value> copies(arguments.begin(), arguments.end());
    return runtime().executor->call(callee, copies, frame.surplus_arguments()).deref();
}

} // namespace calf
