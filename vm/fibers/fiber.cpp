#include "vm/fibers/fiber.h"

#include <new>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/values/readers.h"
#include "vm/frames.h"
#include "vm/generators/generator.h"

namespace calf {
namespace {

// What the stacks of a fiber that is not deep in calls take.
constexpr size_t kUsualStackBytes = size_t{8} << 10;

struct FiberBase {
    static Value never_called(Frame& /*frame*/) { return {}; }

    FunctionDeclaration declaration{
        .kind = FunctionDeclaration::Kind::Thunk, .name = String::empty(), .native = never_called};
    Function function{declaration, nullptr};
};

[[noreturn]] void throw_fiber_error(std::string_view message) {
    throw_new("FiberError", message);
}

} // namespace

// It was not destructed, so no finally block runs.
Fiber::~Fiber() {
    if (!is_suspended()) return;
    const Unwinding interrupted = std::exchange(core().unwinding, Unwinding::Fatal);
    Object* exception = std::exchange(core().exception, nullptr);
    is_closing_ = true;
    enter(nullptr);
    core().unwinding = interrupted;
    core().exception = exception;
}

void Fiber::construct(Frame& call, Callable callback) {
    if (callback_.function != nullptr) throw_fiber_error("Cannot call constructor twice");
    callback_ = std::move(callback);
    given_callback_ = call.slots()[0];
}

void Fiber::make_stacks() {
    HeapCharge charge(kUsualStackBytes);
    const NativeStack& stack =
        native_stack_.emplace(runtime().settings.fiber_stack_size, run_on_own_stack, this);
    charge_ = std::move(charge);
    base_ = reinterpret_cast<Frame*>(stack.php_frames());
    set_called_class(*base_, nullptr);
    set_callee(*base_, runtime().state<FiberBase>().function, 0, 0);
    other_state_ = {.frame = base_,
                    .stack_limit = stack.php_frames() + Machine::kStackStep,
                    .native_stack_limit = stack.limit(),
                    .fiber = &object()};
    other_stack_ = {stack.php_frames(), stack.php_frame_bytes(), base_->slots()};
    other_error_reporting_ = runtime().settings.unsilenced_error_reporting();
}

Value Fiber::start(Frame& call, Arguments /*arguments*/) {
    if (is_started()) throw_fiber_error("Cannot start a fiber that has already been started");
    if (callback_.function == nullptr) throw_fiber_error("Cannot start a fiber that has no callback");
    arguments_ = call.arguments();
    make_stacks();
    return run_until_it_stops();
}

ObjectRef Fiber::spawn(Callable callback) noexcept {
    ObjectRef spawned;
    try {
        spawned = Object::make(object().cls());
        auto& fiber = spawned->native<Fiber>();
        fiber.callback_ = std::move(callback);
        fiber.arguments_ = Array::empty();
        fiber.make_stacks();
        fiber.run_until_it_stops();
    } catch (const Unwind&) {
        // It stays pending.
    }
    return spawned;
}

void Fiber::run_on_own_stack(void* fiber) noexcept {
    Fiber& self = *static_cast<Fiber*>(fiber);
    try {
        self.returned_ = self.callback_.apply(*self.arguments_);
    } catch (const Unwind&) {
        // It stays pending.
    }
    const Unwinding end = core().unwinding;
    self.status_ = end == Unwinding::None        ? Status::Returned
                   : end == Unwinding::Exception ? Status::Threw
                                                 : Status::Aborted;
}

void Fiber::swap_state() noexcept {
    std::atomic_signal_fence(std::memory_order_seq_cst); // As in set_frame().
    std::swap(static_cast<StackState&>(core()), other_state_);
    machine().swap_stack(other_stack_);
    std::swap(runtime().settings.error_reporting, other_error_reporting_);
}

void Fiber::enter(Frame* resumer) noexcept {
    status_ = Status::Running;
    base_->caller = resumer;
    swap_state();
    native_stack_->switch_over();
    swap_state();
    base_->caller = nullptr;
    if (!is_terminated()) return;
    native_stack_.reset();
    charge_ = {};
}

Value Fiber::run_until_it_stops() {
    const WaitingReader caller;
    enter(core().frame);
    arguments_ = nullptr; // The callback has its own by now.
    if (is_terminated()) {
        callback_ = {.function = callback_.function};
        given_callback_ = Value::undef();
    }
    Value passed = std::move(passed_);
    check_pending();
    return passed;
}

void Fiber::require_suspended() const {
    if (!is_suspended()) throw_fiber_error("Cannot resume a fiber that is not suspended");
}

Value Fiber::resume(const Value& sent) {
    require_suspended();
    passed_ = sent;
    return run_until_it_stops();
}

Value Fiber::throw_into(Object& exception) {
    require_suspended();
    set_pending_exception(exception);
    return run_until_it_stops();
}

Value Fiber::suspend(const Value& given) {
    if (core().fiber == nullptr) throw_fiber_error("Cannot suspend outside of a fiber");
    auto& self = core().fiber->native<Fiber>();
    if (self.is_closing_) throw_fiber_error("Cannot suspend in a force-closed fiber");
    if (core().suspension_bans != 0) throw_fiber_error("Cannot switch fibers in current execution context");
    self.passed_ = given;
    self.status_ = Status::Suspended;
    self.native_stack_->switch_over();
    check_pending();
    return std::move(self.passed_);
}

Value Fiber::get_current() {
    return core().fiber != nullptr ? Value(*core().fiber) : Value();
}

Value Fiber::get_return() const {
    if (status_ == Status::Returned) return returned_;
    const char* reason = status_ == Status::Threw     ? "threw an exception"
                         : status_ == Status::Aborted ? "exited with a fatal error"
                         : is_started()               ? "has not returned"
                                                      : "has not been started";
    throw_fiber_error(fmt::format("Cannot get fiber return value: The fiber {}", reason));
}

// Of a fiber that has started and not ended.
Frame* Fiber::innermost_frame() const {
    if (is_suspended()) return other_state_.frame;
    // Each running fiber keeps the state of the one that resumed it.
    const StackState* state = &core();
    while (state->fiber != &object()) {
        state = &state->fiber->native<Fiber>().other_state_;
    }
    return state->frame;
}

std::vector<Frame*> Fiber::frames() {
    std::vector<Frame*> found;
    if (!is_started() || is_terminated()) return found;
    for (Frame* frame = innermost_frame(); frame != base_; frame = frame->caller) {
        found.push_back(frame);
    }
    return found;
}

// The fiber itself is thrown at where it stopped. No catch block takes it, and each finally block runs.
void Fiber::destruct() {
    if (!is_suspended()) return;
    is_closing_ = true;
    set_pending_exception(object());
    const WaitingReader caller;
    enter(core().frame);
    if (core().exception == &object()) take_pending_exception();
    check_pending();
}

// A destructor runs while frames are half released, and top-level code shares its variables with another
// frame.
bool Fiber::has_whole_frames() const {
    if (other_state_.running_destructors != 0) return false;
    for (const Frame* frame = other_state_.frame; frame != base_; frame = frame->caller) {
        if (frame->is_script()) return false;
    }
    return true;
}

void Fiber::visit_children(ChildVisitor& visitor) {
    visitor.visit(passed_);
    visitor.visit(returned_);
    // Whatever resumed it keeps all of it alive.
    if (status_ == Status::Running) return;
    callback_.visit_children(visitor);
    visitor.visit(given_callback_);
    visitor.visit(arguments_);
    if (!is_suspended() || !has_whole_frames()) return;
    // What C++ code is using may be shown only if that code is unwound before the garbage is emptied.
    const bool will_be_unwound = runtime().runs_destructors && !object().is_destructed();
    for (Frame* frame = other_state_.frame; frame != base_; frame = frame->caller) {
        Generator* generator = Generator::running_in(*frame);
        if (will_be_unwound && generator != nullptr) generator->visit_resumer_count(visitor);
        if (!frame->is_user_code()) {
            if (will_be_unwound) visit_header(*frame, visitor);
        } else if (generator == nullptr || generator->is_running()) {
            visit_frame(*frame, visitor); // A generator that only waits for an inner one shows its own.
        }
    }
}

} // namespace calf
