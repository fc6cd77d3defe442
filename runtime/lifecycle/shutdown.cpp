#include "runtime/lifecycle/shutdown.h"
#include "runtime/calls/callbacks.h"

#include <deque>

#include "runtime/diagnostics/error_state.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "runtime/output/output.h"

namespace calf {
namespace {

// An exception's handler or __toString() may throw another, whose own may throw again.
constexpr int kMaxNestedReports = 16;

struct ShutdownFunctions {
    struct Call {
        Callable function;
        std::vector<Value> arguments;
    };

    std::deque<Call> calls;
};

struct ResourceCloser {
    void (*close)() = nullptr;
};

// Runs `step`. If that unwinds, the reason stays pending.
template <typename Step>
void attempt(Step step) noexcept {
    try {
        step();
    } catch (const Unwind&) {
    }
}

// Reports a pending exception, and clears whatever is pending. Returns whether anything was.
bool settle() noexcept {
    const bool was_unwinding = core().unwinding != Unwinding::None;
    for (int reports = 0; core().unwinding == Unwinding::Exception; ++reports) {
        const ObjectRef exception = take_pending_exception();
        if (reports < kMaxNestedReports) {
            attempt([&] { display_uncaught(*exception); });
        } else {
            exception->mark_destructed();
        }
    }
    core().unwinding = Unwinding::None;
    return was_unwinding;
}

// Gives a pending exception to the script's handler. That is not installed while it runs, so what it throws
// goes only to one that it installs. Returns false if something is left pending.
bool offer_to_exception_handler() noexcept {
    HandlerStack& handlers = runtime().state<ErrorState>().exception_handlers;
    for (int offers = 0; offers < kMaxNestedReports; ++offers) {
        if (core().unwinding != Unwinding::Exception || !handlers.current.is_set()) break;
        const Value handler = handlers.current.callback;
        const ObjectRef exception = take_pending_exception();
        attempt([&] {
            handlers.push({});
            require_callback(handler)(*exception);
        });
        if (handlers.current.is_set()) continue;
        handlers.pop();
        break;
    }
    return core().unwinding == Unwinding::None;
}

// The shutdown goes on after an exception that the handler has taken.
template <typename Step>
void run_with_exception_handler(Step step) {
    attempt(step);
    if (!offer_to_exception_handler()) throw Unwind{};
}

template <typename Action>
void for_each_object(Action action) {
    for (uint32_t id = 1; id < runtime().objects.end_id(); ++id) {
        if (Object* object = runtime().objects.at(id)) action(*object);
    }
}

// A fatal error cancels the destructors of the objects that exist, but not of those made afterwards.
void resume_after_fatal_error() {
    if (std::exchange(runtime().runs_destructors, true)) return;
    for_each_object([](Object& object) { object.mark_destructed(); });
}

void call_shutdown_functions() {
    std::deque<ShutdownFunctions::Call>& calls = runtime().state<ShutdownFunctions>().calls;
    // A function may register another.
    for (size_t index = 0; index < calls.size(); ++index) {
        std::vector<Value> arguments = calls[index].arguments;
        run_with_exception_handler([&] { calls[index].function.call(arguments); });
    }
}

// An exception cancels the other destructors, unless there is a handler for it.
template <typename Step>
void run_final_destructors(Step step) {
    runtime().runs_final_destructors = !runtime().state<ErrorState>().exception_handlers.current.is_set();
    run_with_exception_handler(step);
}

// Unsets the globals that alone hold an object, from the last to the first, until none is left.
void destroy_global_objects() {
    SymbolTable& globals = *runtime().globals;
    for (bool destroyed_any = true; std::exchange(destroyed_any, false);) {
        for (size_t index = globals.size(); index-- > 0;) {
            Value& variable = globals.value_at(index);
            if (!variable.is_object() || variable.as_object().is_shared()) continue;
            run_final_destructors([&] { variable = Value::undef(); });
            destroyed_any = true;
        }
    }
}

void call_destructors() {
    destroy_global_objects();
    // An object that a destructor makes can take an id that was passed already.
    for (bool destructed_any = true; std::exchange(destructed_any, false);) {
        for_each_object([&](Object& object) {
            if (object.is_destructed()) return;
            const ObjectRef held = object;
            run_final_destructors([&] { object.destruct(); });
            object.mark_destructed();
            destructed_any = true;
        });
    }
}

// What the exception handler prints goes into the buffers that are left.
void end_output_buffers() {
    for (bool is_done = false; !is_done;) {
        run_with_exception_handler([&] {
            finish_output();
            is_done = true;
        });
    }
}

} // namespace

void add_shutdown_function(Callable function, std::vector<Value> arguments) {
    auto& calls = runtime().state<ShutdownFunctions>().calls;
    heap().check_room(calls.size() * sizeof(ShutdownFunctions::Call));
    calls.push_back({std::move(function), std::move(arguments)});
}

void set_resource_closer(void (*close_resources)()) {
    runtime().state<ResourceCloser>().close = close_resources;
}

void handle_uncaught() noexcept {
    offer_to_exception_handler();
    settle();
}

void shut_down() noexcept {
    resume_after_fatal_error();
    attempt(call_shutdown_functions);
    settle();

    attempt(call_destructors);
    runtime().runs_final_destructors = false;
    if (settle()) runtime().runs_destructors = false;

    attempt(end_output_buffers);
    settle();
    discard_output_buffers();

    if (const auto close_resources = runtime().state<ResourceCloser>().close) {
        resume_after_fatal_error();
        attempt(close_resources);
        settle();
    }
    flush_output();
    runtime().runs_destructors = false;
}

} // namespace calf
