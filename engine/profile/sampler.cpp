#include "engine/profile/sampler.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "engine/unit_loader.h"
#include "runtime/errors/errors.h"
#include "runtime/limits/interrupts.h"
#include "vm/dispatch/dispatch.h"

namespace calf {
namespace {

constexpr size_t kMostSamples = 2048;
constexpr size_t kMostCalls = size_t{32} << 10;
// Of a deeper stack, this many calls are kept at each end.
constexpr size_t kCallsKeptAtAnEnd = 128;
// Walking this many frames is cheap beside one period. A deeper stack is sampled less often.
constexpr size_t kFramesPerTick = 1024;

// The others stand for work of the engine's own, and their Functions may not last.
bool is_shown(const Function& function) {
    const bool is_thunk = function.declaration.kind == FunctionDeclaration::Kind::Thunk;
    return !is_thunk && (function.is_builtin() || function.entry != nullptr);
}

} // namespace

Sampler::Compiling::Compiling(Sampler* sampler) : sampler_(sampler) {
    if (sampler == nullptr) return;
    sampler->compiling_for_ = core().frame;
    sampler->is_compiling_ = true;
}

Sampler::Compiling::~Compiling() {
    if (sampler_ != nullptr && sampler_ == UnitLoader::current().sampler) sampler_->is_compiling_ = false;
}

Sampler::Sampler(std::chrono::microseconds period, std::function<void(const Sample&)> take)
    : take_(std::move(take)) {
    samples_.reserve(kMostSamples);
    calls_.reserve(kMostCalls);
    sigevent event{
        .sigev_value = {.sival_ptr = this}, .sigev_signo = kSamplingSignal, .sigev_notify = SIGEV_SIGNAL};
    if (timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0)
        fatal_error("Cannot start the profiler's timer: {}", std::strerror(errno));
    UnitLoader::current().sampler = this;
    engine_.state<SamplesHook>().drain = [this] { drain(); };

    struct sigaction action {};
    action.sa_sigaction = handle_signal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(kSamplingSignal, &action, &previous_action_);
    const timespec interval{0, std::chrono::nanoseconds(period).count()};
    const itimerspec schedule{interval, interval};
    timer_settime(timer_, 0, &schedule, nullptr);
}

Sampler::~Sampler() {
    timer_delete(timer_);
    std::signal(kSamplingSignal, SIG_IGN); // This drops a tick that is still on its way.
    sigaction(kSamplingSignal, &previous_action_, nullptr);
    cancel_interrupt(Interrupt::Samples);
    engine_.state<SamplesHook>().drain = nullptr;
    UnitLoader::current().sampler = nullptr;
    drain();
}

void Sampler::drain() {
    is_draining_ = true;
    std::ranges::for_each(samples_, std::ref(take_));
    samples_.clear();
    calls_.clear();
    ticks_to_skip_ = 0;
    is_draining_ = false;
}

void Sampler::handle_signal(int /*signal*/, siginfo_t* cause, void* context) {
    if (cause->si_code != SI_TIMER) return;
    Sampler& self = *static_cast<Sampler*>(cause->si_value.sival_ptr);
    if (!self.is_draining_) self.note_ticks(1 + cause->si_overrun, *static_cast<const ucontext_t*>(context));
}

void Sampler::note_ticks(uint64_t ticks, const ucontext_t& context) {
    const bool is_full =
        samples_.size() == kMostSamples || calls_.size() + 2 * kCallsKeptAtAnEnd >= kMostCalls;
    if (is_full || ticks_to_skip_ > 0) {
        ticks_to_skip_ -= std::min<size_t>(ticks, ticks_to_skip_);
        samples_.back().ticks += ticks;
        return;
    }
    const bool is_compiling = is_compiling_ && compiling_for_ == engine_.frame;
    const bool runs_handler = !is_compiling && engine_.frame != nullptr && engine_.frame->is_user_code();
    const Sample sample{note_calls(), runs_handler ? interrupted_instruction(engine_, context) : nullptr,
                        is_compiling, ticks};

    // A long wait or built-in takes no room, as nothing can drain the buffer meanwhile.
    Sample* last = samples_.empty() ? nullptr : &samples_.back();
    if (last != nullptr && last->instruction == sample.instruction && last->is_compiling == is_compiling &&
        std::ranges::equal(last->calls, sample.calls)) {
        last->ticks += ticks;
        calls_.resize(calls_.size() - sample.calls.size());
        return;
    }
    samples_.push_back(sample);
    if (samples_.size() > kMostSamples / 2 || calls_.size() > kMostCalls / 2)
        request_interrupt(engine_, Interrupt::Samples);
}

std::span<Sampler::Call> Sampler::note_calls() {
    size_t depth = 0;
    for (const Frame* frame = engine_.frame; frame != nullptr; frame = frame->caller) {
        ++depth;
    }
    ticks_to_skip_ = depth / kFramesPerTick;

    const size_t first = calls_.size();
    size_t level = 0;
    for (const Frame* frame = engine_.frame; frame != nullptr; frame = frame->caller, ++level) {
        const bool is_in_middle = level >= kCallsKeptAtAnEnd && level + kCallsKeptAtAnEnd < depth;
        if (is_in_middle && level == kCallsKeptAtAnEnd) calls_.push_back({nullptr, nullptr});
        if (!is_in_middle && is_shown(*frame->function))
            calls_.push_back({frame->function, frame->is_user_code() ? frame->pc : nullptr});
    }
    return std::span(calls_).subspan(first);
}

} // namespace calf
