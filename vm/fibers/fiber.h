#pragma once

#include <optional>

#include "runtime/binding/builtin.h"
#include "runtime/model/coroutines.h"
#include "runtime/values/heap_charge.h"
#include "vm/fibers/native_stack.h"
#include "vm/machine.h"

namespace calf {

class Library;

// The state of a Fiber object: a call that runs on stacks of its own, and so can stop anywhere. An exception,
// an exit or a fatal error stays pending across a switch, and so goes on in whoever resumed the fiber.
class Fiber final : public AbstractFiber {
public:
    Fiber() = default;
    Fiber(const Fiber&) = delete;
    ~Fiber() override;

    // The methods.
    void construct(Frame& call, Callable callback);
    Value start(Frame& call, Arguments arguments);
    Value resume(const Value& sent);
    Value throw_into(Object& exception);
    Value get_return() const;
    bool is_started() const { return status_ != Status::New; }
    bool is_suspended() const { return status_ == Status::Suspended; }
    bool is_running() const { return status_ == Status::Running; }
    bool is_terminated() const { return status_ > Status::Suspended; }
    static Value suspend(const Value& given);
    static Value get_current();

    // Whether this is what unwinds the running fiber, which has been dropped.
    static bool is_unwinding_with(const Object& thrown) {
        return &thrown == core().fiber && thrown.native<Fiber>().is_closing_;
    }

    std::vector<Frame*> frames() override;
    const Value& given_callback() const override { return given_callback_; }
    ObjectRef spawn(Callable callback) noexcept override;
    void destruct() override;
    void visit_children(ChildVisitor& visitor) override;

private:
    enum class Status : uint8_t { New, Running, Suspended, Returned, Threw, Aborted };

    static void run_on_own_stack(void* fiber) noexcept;
    void make_stacks();
    void swap_state() noexcept;
    void enter(Frame* resumer) noexcept;
    Value run_until_it_stops();
    void require_suspended() const;
    Frame* innermost_frame() const;
    bool has_whole_frames() const;

    Status status_ = Status::New;
    bool is_closing_ = false;
    Callable callback_;
    Value given_callback_;
    ArrayRef arguments_;
    Value passed_; // On its way in or out.
    Value returned_;

    std::optional<NativeStack> native_stack_;
    HeapCharge charge_;
    Frame* base_ = nullptr; // Its caller is the frame that resumed the fiber. No trace shows it.
    // The fiber's own while it is not running, and else its resumer's.
    StackState other_state_;
    Machine::Stack other_stack_;
    int other_error_reporting_ = 0;
};

void add_fiber_builtins(Library& library);

} // namespace calf
