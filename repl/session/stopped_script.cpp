#include "repl/session/stopped_script.h"

#include <utility>

#include "repl/session/places.h"
#include "runtime/limits/interrupts.h"
#include "runtime/limits/time_limits.h"
#include "runtime/model/runtime.h"

namespace calf {

StoppedScript::StoppedScript(Frame& frame)
    : outer_frame_(std::exchange(stopped_frame(), &frame)),
      last_result_(std::exchange(session_variable("_"), Value::undef())),
      last_exception_(std::exchange(session_variable("_e"), Value::undef())),
      sink_(set_output_sink(nullptr)),
      buffers_(std::exchange(OutputBuffers::current(), {})),
      interceptor_(std::move(runtime().state<ErrorState>().interceptor)),
      last_error_(runtime().state<ErrorState>().last_error),
      copies_(CopyLog::current().exchange({})) {}

StoppedScript::~StoppedScript() {
    CopyLog::current().exchange(std::move(copies_));
    auto& errors = runtime().state<ErrorState>();
    errors.last_error = std::move(last_error_);
    errors.interceptor = std::move(interceptor_);
    OutputBuffers::current() = std::move(buffers_);
    set_output_sink(std::move(sink_));
    core().runs_destructors = runs_destructors_;
    core().exit_status = exit_status_;
    session_variable("_") = std::move(last_result_);
    session_variable("_e") = std::move(last_exception_);
    stopped_frame() = outer_frame_;
    cancel_interrupt(Interrupt::Requested);
    TimeLimits::current().start();
}

} // namespace calf
