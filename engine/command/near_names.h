#pragma once

#include <string_view>

namespace calf {

// The function of the current engine that an unknown name was most likely meant to be. Empty if none is near.
std::string_view nearest_function(std::string_view name);

} // namespace calf
