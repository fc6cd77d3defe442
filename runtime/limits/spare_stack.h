#pragma once

#include <cstddef>
#include <functional>

namespace calf {

// For a C library that recurses, and so may take `bytes` more of the stack than the usual built-in. Where the
// thread has not that much left, `work` runs on a stack of its own. It must not throw, or use the engine.
void run_with_stack(size_t bytes, const std::function<void()>& work);

} // namespace calf
