#pragma once

namespace calf {

class Library;

namespace pcntl {

// For a new process: those signals were its parent's.
void forget_caught_signals();

void add_signal_builtins(Library& library);

} // namespace pcntl
} // namespace calf
