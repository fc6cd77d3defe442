#pragma once

#include <array>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"

namespace calf {

// What the running built-in calls again and again, with Count arguments. The call is set up only once.
//
// What the callee throws stays pending. That call gives null, and so does every later one without being made,
// so the built-in need only stop when it suits it.
template <uint32_t Count>
class RepeatedCall {
public:
    // `references` has a bit for each argument that will be a reference if the callee wants one.
    explicit RepeatedCall(const Callable& callee, uint64_t references = 0)
        : callee_(callee), executor_(*runtime().executor) {
        if ((callee.function->reference_mask & ~references) == 0)
            frame_ = executor_.place_call(callee, Count);
    }

    // The result is never a reference.
    template <typename... Arguments>
    [[gnu::always_inline]] Value operator()(Arguments&&... arguments) const {
        static_assert(sizeof...(Arguments) == Count);
        if (is_unwinding()) return {};
        if (frame_ == nullptr) return call_with_binding({Value(std::forward<Arguments>(arguments))...});
        check_interrupt();
        uint32_t position = 0;
        (frame_->pass(*callee_.function, position++, Count, std::forward<Arguments>(arguments)), ...);
        return executor_.run_placed_call(*frame_, callee_, Count).unwrapped();
    }

private:
    Value call_with_binding(std::array<Value, Count> arguments) const {
        return callee_.attempt(arguments).unwrapped();
    }

    const Callable& callee_;
    Executor& executor_;
    Frame* frame_ = nullptr;
};

} // namespace calf
