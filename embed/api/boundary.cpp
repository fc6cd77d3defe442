#include "embed/api/boundary.h"

#include "embed/api/errors.h"
#include "embed/api/thread_stack.h"
#include "runtime/collector/collector.h"
#include "runtime/lifecycle/shutdown.h"
#include "runtime/limits/time_limits.h"
#include "runtime/output/output.h"
#include "runtime/support/locale_scope.h"

namespace calf::api {
namespace {

struct Refusal {
    calf_kind kind;
    std::string message;
    bool yields_to_earlier_error = false;
};

// The locale of the host's code that made this thread's innermost call. Its callbacks get it back.
thread_local locale_t host_locale = nullptr;

// One call from the host. The outermost is to the engine what a request is to PHP: it gets the full limits,
// and leaves the engine ready for another.
class Visit {
public:
    Visit(calf_engine& engine, bool returns_errors) : engine_(engine), scope_(&engine.runtime) {
        if (++engine.depth > 1) return;
        engine.returns_errors = returns_errors;
        engine.runtime.native_stack_limit = find_native_stack_limit();
        engine.runtime.exit_status = 0;
        cancel_interrupt(Interrupt::Requested);
    }
    Visit(const Visit&) = delete;
    ~Visit() {
        host_locale = outer_host_locale_;
        if (--engine_.depth == 0) TimeLimits::current().stop();
    }

    void run(const std::function<void()>& work) const {
        if (is_outermost()) TimeLimits::current().start();
        work();
        check_pending();
    }

    void finish() const {
        if (!is_outermost()) return;
        engine_.returns_errors = false;
        recover();
        while (!engine_.orphans.empty()) {
            std::exchange(engine_.orphans, {});
            handle_uncaught();
            recover();
        }
        flush_output();
    }

    bool is_outermost() const { return engine_.depth == 1; }

private:
    void recover() const {
        Runtime& state = engine_.runtime;
        state.unwinding = Unwinding::None;
        engine_.interrupt.reset();
        take_serviced_interrupt();
        if (state.runs_destructors) return;

        // There was a fatal error. Its garbage goes without destructors, as the rest of its objects did.
        collect_cycles();
        state.runs_destructors = true;
        // Reporting that the memory is exhausted raises the limit.
        const int64_t limit = state.settings.get_int("memory_limit");
        state.heap.set_limit(limit < 0 ? Heap::kUnlimited : static_cast<size_t>(limit));
    }

    calf_engine& engine_;
    CurrentEngineScope scope_;
    LocaleScope locale_{c_locale()};
    locale_t outer_host_locale_ = std::exchange(host_locale, locale_.previous());
};

void set_last_error(calf_engine& engine, calf_error error) {
    if (engine.last_error.exception) engine.orphans.emplace_back(std::move(engine.last_error.exception));
    engine.last_error = std::move(error);
}

// Only the system's running out of memory gets here. It may have left any structure half changed.
void mark_broken(calf_engine& engine) noexcept {
    engine.is_broken = true;
    engine.runtime.runs_destructors = false;
    engine.last_error.kind = CALF_ERROR_BROKEN;
    engine.last_error.message = "Out of memory"; // Short enough to need none.
    engine.last_error.file.clear();
    engine.last_error.line = 0;
    engine.last_error.code = 0;
}

bool attempt(calf_engine& engine, const Visit& visit, const std::function<void()>& work) {
    try {
        check_pending(); // A native function cannot go on after an exit or a fatal error.
        visit.run(work);
        return true;
    } catch (const Unwind&) {
        set_last_error(engine, take_error(engine));
    } catch (Refusal& refusal) {
        if (!refusal.yields_to_earlier_error || engine.last_error.kind == CALF_ERROR_NONE) {
            set_last_error(engine, {.kind = refusal.kind, .message = std::move(refusal.message)});
        }
    }
    return false;
}

} // namespace

bool run_guarded(calf_engine* engine, const std::function<void()>& work) noexcept {
    if (engine == nullptr || engine->is_broken) return false;
    try {
        if (engine->is_in_handler) {
            set_last_error(*engine, {.kind = CALF_ERROR_USAGE, .message = "A handler cannot use its engine"});
            return false;
        }
        const Visit visit(*engine, true);
        const SuspensionBan ban; // The host's frames cannot be unwound.
        core().start_reader();
        const bool succeeded = attempt(*engine, visit, work);
        visit.finish();
        return succeeded;
    } catch (...) {
        mark_broken(*engine);
        return false;
    }
}

void run_unanswered(calf_engine& engine, const std::function<void()>& work) noexcept {
    if (engine.is_broken) return;
    try {
        const Visit visit(engine, false);
        try {
            visit.run(work);
        } catch (const Unwind&) {
            // Inside a native function it stays pending, and is thrown when that returns.
            if (visit.is_outermost()) handle_uncaught();
        }
        visit.finish();
    } catch (...) {
        mark_broken(engine);
    }
}

void refuse(calf_kind kind, std::string message) {
    throw Refusal{kind, std::move(message)};
}

std::string_view text_of(const char* text) {
    if (text == nullptr) refuse(CALF_ERROR_USAGE, "A text is NULL");
    return text;
}

const Value& value_of(calf_engine* engine, const calf_value* handle) {
    if (handle == nullptr) throw Refusal{CALF_ERROR_USAGE, "A value is NULL", true};
    if (handle->engine != engine) refuse(CALF_ERROR_USAGE, "A value belongs to another engine");
    return handle->value;
}

std::vector<Value> values_of(calf_engine* engine, calf_value* const* handles, size_t count) {
    if (handles == nullptr && count > 0) refuse(CALF_ERROR_USAGE, "The arguments are NULL");
    std::vector<Value> values;
    for (const calf_value* handle : std::span(handles, count)) {
        values.push_back(value_of(engine, handle));
    }
    return values;
}

void call_host(const std::function<void()>& callback) {
    try {
        const LocaleScope locale(host_locale);
        callback();
    } catch (...) {
        fatal_error("A callback of the host threw a C++ exception");
    }
}

} // namespace calf::api
