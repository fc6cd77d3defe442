#pragma once

namespace calf {

// Has the CopyLog told of each large array that a built-in makes from a large array, and likewise for
// strings. So no built-in need say so itself, unless it takes its argument over.
void watch_builtin_results();

} // namespace calf
