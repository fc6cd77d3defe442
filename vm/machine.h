#pragma once

#include <memory>
#include <span>
#include <utility>

#include "runtime/model/runtime.h"
#include "runtime/model/services.h"
#include "runtime/support/address_space.h"
#include "vm/instruction.h"

namespace calf {

class Code;

// The VM of one engine: its stack, and the ways into it from C++.
//
// Frames lie one after another on a stack that never moves. A callee's frame starts inside its caller's,
// where the SENDs put the arguments.
class Machine final : public Executor {
public:
    static constexpr int32_t kHotCallCount = 500;

    // A call site is hot once it has made that many calls.
    explicit Machine(int32_t hot_call_count);
    Machine(const Machine&) = delete;

    Value call(const Callable& callee, std::span<Value> arguments, const Array* more) override;
    Frame* place_call(const Callable& callee, uint32_t count) override;
    Value run_placed_call(Frame& frame, const Callable& callee, uint32_t count) override;
    Value run_isolated(const Unit& unit) override;
    void discard_code(const Assumption& broken) override;
    void forget_callees() override;
    void forget_freed_code() override;
    void leave_inlined_code() override;
    // Runs a loaded unit's top level on the globals.
    Value run(const Unit& unit);
    // The same with the variables, class and $this of the frame that called the running built-in.
    Value run_within(Frame& caller, const Unit& unit);

    // Has the function optimized and lowered, if that has not happened.
    static void prepare(const Function& function) {
        if (function.entry == nullptr) install_code(function);
    }
    // Has new calls run this code. Those that are running go on in the old.
    static void install_code(const Function& function, std::unique_ptr<Code> code);

    struct Stack {
        char* start = nullptr;
        size_t largest_size = 0;
        Value* floor = nullptr;
    };
    // A stack starts with this much, and grows by as much. One more step must always be there.
    static constexpr size_t kStackStep = size_t{256} << 10;
    // For switching fibers.
    void swap_stack(Stack& other) { std::swap(stack_, other); }

    // Where a frame can go that is above everything in use.
    Value* stack_top() const;
    // A fatal error if the memory limit does not allow the stack to reach `end`.
    void reserve_stack(const void* end) {
        if (end > core().stack_limit) grow_stack(static_cast<const char*>(end));
    }

    // Protects a frame that is being left, and so is no longer Core::frame, from the destructors it runs.
    class StackFloor {
    public:
        explicit StackFloor(Frame& leaving);
        StackFloor(const StackFloor&) = delete;
        ~StackFloor();

    private:
        Value* previous_;
    };

    struct RememberedSite {
        const Instruction* site = nullptr;
        SiteCache cache;
    };

    static constexpr int kRememberedSiteBits = 12;
    RememberedSite* remembered_sites; // Below the stack, where a page costs nothing until it is used.
    bool has_remembered_sites = false;
    const int32_t hot_call_count;
    bool inlines_calls = true;

private:
    static void install_code(const Function& function);
    Value call_with_binding(const Callable& callee, std::span<Value> arguments, const Array* more);
    Value run_script(const Callable& script, SymbolTable* symbols);
    void grow_stack(const char* end);

    GrowingRegion region_;
    Stack stack_;
};

[[gnu::always_inline]] inline Machine& machine(Core& engine = core()) {
    return static_cast<Machine&>(*static_cast<Runtime&>(engine).executor);
}

// Runs from `pc` until a frame marked kEntry returns or yields. False if one is unwound instead.
bool execute(Frame* frame, const Instruction* pc);

} // namespace calf
