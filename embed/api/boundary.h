#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "embed/api/handles.h"

// Every function of calf.h that touches an engine does so through here. The boundary makes the engine this
// thread's current one, applies its limits, and turns whatever is thrown into calf_last_error().
namespace calf::api {

// Restores this thread's current engine, since one engine's callback may use another.
class CurrentEngineScope {
public:
    explicit CurrentEngineScope(Core* engine) : previous_(std::exchange(current_core, engine)) {}
    CurrentEngineScope(const CurrentEngineScope&) = delete;
    ~CurrentEngineScope() { current_core = previous_; }

private:
    Core* previous_;
};

// False, with the last error set, if `work` throws.
bool run_guarded(calf_engine* engine, const std::function<void()>& work) noexcept;
// For work that has no way to fail: its errors are reported as warnings are.
void run_unanswered(calf_engine& engine, const std::function<void()>& work) noexcept;

template <typename Work>
bool perform(calf_engine* engine, Work work) noexcept {
    return run_guarded(engine, std::ref(work));
}

// Gives the host the Value that `work` returns.
template <typename Work>
calf_value* produce(calf_engine* engine, Work work) noexcept {
    calf_value* handle = nullptr;
    perform(engine, [&] {
        Value result = work();
        check_pending();
        if (result.is_reference()) result = result.deref();
        handle = engine->handles.add(*engine, std::move(result));
    });
    return handle;
}

// Fails the call. PHP code must not be running between this and the boundary.
[[noreturn]] void refuse(calf_kind kind, std::string message);

// Each refuses what the host should not have passed.
std::string_view text_of(const char* text);
const Value& value_of(calf_engine* engine, const calf_value* handle);
std::vector<Value> values_of(calf_engine* engine, calf_value* const* handles, size_t count);

// Runs the host's code, and makes a fatal error of any exception that it throws.
void call_host(const std::function<void()>& callback);

} // namespace calf::api
