#pragma once

#include <functional>
#include <optional>

#include "engine/copies/copy_log.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/model/frame.h"
#include "runtime/output/output.h"
#include "runtime/output/output_buffers.h"

namespace calf {

// While this lives, entries see the variables of a frame that has stopped at a breakpoint. It sets aside all
// else that a session changes, so the script goes on with only what the entries themselves have done.
class StoppedScript {
public:
    explicit StoppedScript(Frame& frame);
    StoppedScript(const StoppedScript&) = delete;
    ~StoppedScript();

private:
    const SuspensionBan suspension_ban_; // The prompt lives on this fiber's stack.
    Frame* outer_frame_;
    Value last_result_;
    Value last_exception_;
    OutputSink sink_;
    OutputBuffers buffers_;
    std::function<bool(const RecordedError&)> interceptor_;
    std::optional<RecordedError> last_error_;
    CopyLog::Tally copies_;
    bool runs_destructors_ = core().runs_destructors;
    int exit_status_ = core().exit_status;
};

} // namespace calf
