#pragma once

#include "library/standard/files/devices.h"

namespace calf::files {

// From an array such as stat() gives, of which only the names count.
FileStatus status_from_array(const Array& fields);

} // namespace calf::files
