#pragma once

#include <vector>

#include "runtime/model/callable.h"
#include "runtime/model/frame.h"
#include "runtime/model/native_state.h"

// What the runtime and the built-ins see of generators and fibers, which the VM implements.
namespace calf {

class Coroutine : public NativeState {
public:
    // Its calls in progress, innermost first: a fiber's stack, or a chain of `yield from`. None once it has
    // ended, nor before a fiber starts.
    virtual std::vector<Frame*> frames() = 0;
};

class AbstractGenerator : public Coroutine {
public:
    // The function that made it, and that function's closure. They outlast its frame.
    virtual Callable origin() const = 0;
};

class AbstractFiber : public Coroutine {
public:
    // As the constructor was given it. Undef once the fiber has ended.
    virtual const Value& given_callback() const = 0;
    // Starts another fiber, and gives it when it has stopped. What it throws is left pending.
    virtual ObjectRef spawn(Callable callback) noexcept = 0;
};

} // namespace calf
