#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace calf {

struct Quantity {
    int64_t value = 0;
    std::string complaint; // PHP's warning, if the text is malformed.
};

// A size in a setting, such as "128M" or "0x100".
Quantity parse_quantity(std::string_view text);

} // namespace calf
