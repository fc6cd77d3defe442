#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/model/callable.h"

namespace calf {

// The bits of PHP_OUTPUT_HANDLER_*.
namespace output_flag {
inline constexpr int kWrite = 0;
inline constexpr int kStart = 1;
inline constexpr int kClean = 2;
inline constexpr int kFlush = 4;
inline constexpr int kFinal = 8;
inline constexpr int kCleanable = 0x10;
inline constexpr int kFlushable = 0x20;
inline constexpr int kRemovable = 0x40;
inline constexpr int kStandard = kCleanable | kFlushable | kRemovable;
inline constexpr int kStarted = 0x1000;
inline constexpr int kDisabled = 0x2000;
inline constexpr int kProcessed = 0x4000;
} // namespace output_flag

struct OutputBuffer {
    std::string name;
    std::optional<Callable> handler;
    size_t chunk_size = 0; // The buffer is passed on once it holds this much; 0 for never.
    int flags = output_flag::kStandard;
    StringRef contents = String::empty();
};

// The stack that ob_start() pushes on. flush(), clean() and pop() act on the top buffer, which must exist.
class OutputBuffers {
public:
    static OutputBuffers& current();

    const std::vector<OutputBuffer>& all() const { return stack_; }
    bool is_empty() const { return stack_.empty(); }

    void write(std::string_view text) { write_below(stack_.size(), text); }
    void push(OutputBuffer buffer);
    void flush();
    void clean();
    enum class Contents : uint8_t { Send, Discard };
    void pop(Contents contents);
    // At the end of a script. If a handler fails, what is left is lost, and so is all later output.
    void end_all();
    void discard_all() noexcept { stack_.clear(); }

private:
    void remove_top(std::string_view passed_on);
    void write_below(size_t level, std::string_view text);
    void drain(size_t level, int operation);
    StringRef run_handler(size_t level, int operation);
    void deprecate_output_of_handler(size_t level);
    void refuse_inside_handler();

    std::vector<OutputBuffer> stack_;
    bool is_in_handler_ = false;
};

// Writes past the buffers.
void write_to_sink(std::string_view text);
// Whether each write is flushed at once, as it always is on a terminal.
void set_prompt_output(bool is_prompt);

} // namespace calf
