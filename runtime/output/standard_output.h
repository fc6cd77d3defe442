#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

namespace calf {

// An engine's way to descriptor 1. It batches writes, except to a terminal.
class StandardOutput {
public:
    static constexpr int kFailureStatus = 255; // The exit status after output was lost.

    static StandardOutput& current();

    StandardOutput();
    StandardOutput(const StandardOutput&) = delete;
    ~StandardOutput() { flush(); }

    void write(std::string_view text);
    void flush();
    // For the handler of a fatal signal. Gives up soon on a reader that has stalled.
    void flush_before_dying() noexcept;
    void set_prompt(bool is_prompt);
    // For when the script closes descriptor 1. The next file that it opens takes that number, and it can read
    // or close that file at any time.
    void stop_batching();

    // The errno of the write that failed, or 0. Nothing is written after one.
    int error() const { return error_; }
    // True once, after a write has failed.
    bool take_failure() { return error_ != 0 && !std::exchange(is_failure_taken_, true); }

private:
    static constexpr size_t kBatchSize = size_t{32} << 10;

    void write_now(std::string_view text);

    // The size is stored after the bytes, so a signal handler sees only whole writes.
    std::atomic<size_t> batched_ = 0;
    int error_ = 0;
    bool is_unbatched_;
    bool is_prompt_ = false;
    bool is_failure_taken_ = false;
    std::unique_ptr<char[]> batch_;
};

} // namespace calf
