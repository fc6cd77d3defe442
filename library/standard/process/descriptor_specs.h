#pragma once

#include "library/standard/process/children.h"
#include "runtime/values/array.h"

namespace calf::process {

// Opens what the `$descriptor_spec` of proc_open() asks for. Nothing, after PHP's warning, on failure.
std::optional<std::vector<Channel>> open_channels(const Array& specs);

} // namespace calf::process
