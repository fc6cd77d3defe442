#pragma once

#include <sys/types.h>
#include <ucontext.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <functional>
#include <span>
#include <vector>

#include "runtime/model/frame.h"

namespace calf {

// Notes the calls in progress at each tick of a timer. The signal's handler only copies addresses into a
// buffer, and drain() hands them on where any C++ code may run. The running code does nothing for it.
class Sampler {
public:
    struct Call {
        bool operator==(const Call&) const = default;

        const Function* function; // Null for the calls that are left out of the middle of a deep stack.
        const Instruction* pc;    // As last saved, or anything in a call that has just begun.
    };

    struct Sample {
        std::span<const Call> calls;    // Innermost first.
        const Instruction* instruction; // See interrupted_instruction().
        bool is_compiling;
        uint64_t ticks;
    };

    // Marks the time that the running call waits for the compiler or the optimizer.
    class Compiling {
    public:
        explicit Compiling(Sampler* sampler);
        Compiling(const Compiling&) = delete;
        ~Compiling();

    private:
        Sampler* sampler_;
    };

    // Samples the current engine for as long as it lives. A process can have one at a time.
    Sampler(std::chrono::microseconds period, std::function<void(const Sample&)> take);
    Sampler(const Sampler&) = delete;
    ~Sampler();

    void drain();

private:
    static void handle_signal(int signal, siginfo_t* cause, void* context);
    void note_ticks(uint64_t ticks, const ucontext_t& context);
    std::span<Call> note_calls();

    Core& engine_ = core();
    std::function<void(const Sample&)> take_;
    // Neither grows past its first capacity, since the handler may not allocate.
    std::vector<Sample> samples_;
    std::vector<Call> calls_;
    size_t ticks_to_skip_ = 0;
    std::atomic<bool> is_draining_ = false;
    std::atomic<bool> is_compiling_ = false;
    std::atomic<const Frame*> compiling_for_ = nullptr;
    timer_t timer_{};
    struct sigaction previous_action_ {};
};

} // namespace calf
