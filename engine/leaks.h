#pragma once

#include <string>

namespace calf {

class Runtime;

// Calls Runtime::release_values(), and reports what is still allocated: its size, and each object and
// reference. Empty if nothing is.
std::string release_and_describe_leaks(Runtime& runtime);

} // namespace calf
