#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace calf {

struct OutputStart {
    std::string file; // Empty if no script was running.
    uint32_t line = 0;
};

// Where the script was when the first byte passed the output buffers. Nothing until then.
const std::optional<OutputStart>& output_start();

} // namespace calf
