#pragma once

#include <string>
#include <string_view>

namespace calf {

// The function of the current engine that an unknown name was most likely meant to be. Empty if none is near.
std::string_view nearest_function(std::string_view name);
// "did you mean strlen()?", for an undefined function. Empty if there is nothing to suggest.
std::string suggestion_for(std::string_view undefined_function);

} // namespace calf
