#pragma once

#include <cstddef>

namespace calf {

// A C++ stack, and the room for a fiber's PHP frames above it. Only the pages that are used take memory.
//
//     [ guard | ◀── C++ frames | PHP frames ──▶ ]
class NativeStack {
public:
    using Entry = void (*)(void* argument) noexcept;

    // C++ code may use `size` bytes. Throws an Exception if that is too few, or the system refuses the
    // memory. `entry` starts at the first switch.
    NativeStack(size_t size, Entry entry, void* argument);
    NativeStack(const NativeStack&) = delete;
    ~NativeStack();

    // From outside, runs on this stack until that switches back, or `entry` returns.
    void switch_over() { switch_stacks(true); }

    // How far C++ code may nest before a check stops it.
    const char* limit() const;
    char* php_frames() const;
    size_t php_frame_bytes() const { return php_frame_bytes_; }

private:
    // The C++ runtime's list of the exceptions that are being handled, as the Itanium ABI lays it out.
    struct HandledExceptions {
        void* innermost = nullptr;
        unsigned uncaught_count = 0;
    };
    // For AddressSanitizer.
    struct Bounds {
        const void* bottom = nullptr;
        size_t size = 0;
    };

    template <typename Transfer>
    static void start(Transfer from);
    void switch_stacks(bool comes_back);

    Entry entry_;
    void* argument_;
    size_t native_bytes_;
    size_t php_frame_bytes_;
    char* memory_;
    // Of whichever side is not running.
    void* other_context_;
    Bounds other_bounds_;
    HandledExceptions other_exceptions_;
};

} // namespace calf
