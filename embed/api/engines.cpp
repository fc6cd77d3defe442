// Making, setting up and ending an engine.

#include "embed/api/boundary.h"
#include "embed/api/errors.h"
#include "embed/zend/extensions.h"
#include "runtime/limits/process_access.h"
#include "runtime/limits/time_limits.h"
#include "runtime/output/output.h"

namespace calf::api {
namespace {

// A handler runs in the middle of the engine's work, where no other work may start.
void call_handler(calf_engine& engine, const std::function<void()>& handler) {
    struct Mark {
        bool& flag;
        ~Mark() { flag = false; }
    } const mark{engine.is_in_handler = true};
    call_host(handler);
}

// Returns whether the host has got the error, or will.
bool intercept(calf_engine& engine, const RecordedError& error) {
    if (is_fatal(error.severity) && engine.returns_errors) return true;
    if (engine.warning_handler == nullptr || engine.is_in_handler) return engine.is_in_handler;
    const calf_error described = describe(engine, error);
    call_handler(engine, [&] { engine.warning_handler(&described, engine.warning_data); });
    return true;
}

void prepare_for_host(calf_engine& engine) {
    engine.runtime.is_embedded = true;
    engine.interpreter.set_arguments({});
    engine.runtime.state<ErrorState>().interceptor = [&engine](const RecordedError& error) {
        return intercept(engine, error);
    };
}

void configure(calf_engine& engine, std::string_view name, std::string_view value) {
    if (name == "extension") {
        const std::string refusal = load_extension(engine.interpreter, value);
        if (!refusal.empty()) refuse(CALF_ERROR_USAGE, refusal);
    } else if (!engine.interpreter.configure(name, value)) {
        refuse(CALF_ERROR_USAGE, fmt::format("Cannot set {} to \"{}\"", name, value));
    }
}

} // namespace
} // namespace calf::api

using namespace calf;
using namespace calf::api;

const char* calf_version(void) {
    return CALF_VERSION;
}

calf_engine* calf_create(void) {
    const CurrentEngineScope scope(nullptr);
    try {
        auto engine = std::make_unique<calf_engine>();
        prepare_for_host(*engine);
        return engine.release();
    } catch (...) {
        return nullptr;
    }
}

void calf_destroy(calf_engine* engine) {
    if (engine == nullptr || engine->depth > 0) return;
    run_unanswered(*engine, [engine] { engine->interpreter.shut_down(); });
    const CurrentEngineScope scope(&engine->runtime);
    engine->runtime.runs_destructors = false;
    engine->runtime.frame = nullptr; // A broken engine may have left one.
    delete engine;
}

bool calf_configure(calf_engine* engine, const char* name, const char* value) {
    return perform(engine, [&] { configure(*engine, text_of(name), text_of(value)); });
}

bool calf_set_memory_limit(calf_engine* engine, size_t bytes) {
    return perform(engine, [&] {
        const bool is_unlimited = bytes == 0 || bytes > INT64_MAX;
        configure(*engine, "memory_limit", is_unlimited ? "-1" : std::to_string(bytes));
        runtime().settings.lock("memory_limit");
    });
}

bool calf_set_time_limit(calf_engine* engine, uint64_t milliseconds) {
    return perform(engine, [&] {
        TimeLimits::current().set_host_time(std::chrono::duration<uint64_t, std::milli>(milliseconds));
    });
}

bool calf_allow_processes(calf_engine* engine, bool is_allowed) {
    return perform(engine, [&] { core().state<ProcessAccess>().is_allowed = is_allowed; });
}

void calf_interrupt(calf_engine* engine) {
    if (engine != nullptr) request_interrupt(engine->runtime, Interrupt::Requested);
}

bool calf_set_output_handler(calf_engine* engine, calf_output_handler handler, void* data) {
    return perform(engine, [&] {
        const auto sink = [engine, handler, data](std::string_view text) {
            call_handler(*engine, [&] { handler(text.data(), text.size(), data); });
        };
        set_output_sink(handler != nullptr ? OutputSink(sink) : nullptr);
    });
}

bool calf_set_warning_handler(calf_engine* engine, calf_warning_handler handler, void* data) {
    return perform(engine, [&] {
        engine->warning_handler = handler;
        engine->warning_data = data;
    });
}
