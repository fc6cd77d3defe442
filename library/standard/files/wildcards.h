#pragma once

#include <cstdint>

#include "runtime/values/array.h"

namespace calf::files {

// The paths that match, by PHP's GLOB_* flags. Null on failure.
ArrayRef matching_paths(const char* pattern, int64_t flags);

} // namespace calf::files
