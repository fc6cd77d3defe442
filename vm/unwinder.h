#pragma once

#include <span>

#include "runtime/values/internal_cell.h"
#include "vm/instruction.h"

namespace calf {

// Takes what is pending from Core::frame outwards, freeing live temporaries and frames. Returns the handler
// to go on at in what is then Core::frame, or null once an entry frame has been left.
const Instruction* unwind() noexcept;

// Frees the temporaries that are live at the frame's instruction, but for the `kept` ones.
void release_live_temporaries(Frame& frame, std::span<const uint32_t> kept) noexcept;
void visit_live_temporaries(Frame& frame, ChildVisitor& visitor);

// Ends `@`: restores the error level, unless the silenced code set one.
void end_silence(int64_t saved_level) noexcept;

// The instruction at frame.pc is done, but a destructor that it ran threw. Drops its result.
const Instruction* fail_after_completing(Frame& frame) noexcept;

[[gnu::always_inline]] inline const Instruction* next_unless_pending(Frame& frame) noexcept {
    return core().unwinding == Unwinding::None ? frame.pc + 1 : fail_after_completing(frame);
}

} // namespace calf
