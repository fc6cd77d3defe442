#pragma once

#include <functional>
#include <string_view>

namespace calf {

// Writes as `echo` does: through the output buffers, to the engine's sink.
void echo(std::string_view text);

// Hands the sink what has passed the output buffers. Call it before anything else writes to the same file,
// blocks or sleeps.
void flush_output();

// Ends every output buffer, as at the end of a script, and flushes.
void finish_output();

// Drops every output buffer without running its handler.
void discard_output_buffers() noexcept;

// Sends output somewhere other than standard output, or back there if it is empty. Returns the last sink.
using OutputSink = std::function<void(std::string_view)>;
OutputSink set_output_sink(OutputSink sink);

} // namespace calf
