#pragma once

namespace calf {

// Has the CopyLog told of each large array that a built-in makes from a large array, and likewise for
// strings. So no built-in need say so itself, unless it works in its argument's own block.
void watch_builtin_results();

} // namespace calf
