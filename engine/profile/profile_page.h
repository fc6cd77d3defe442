#pragma once

#include <string>
#include <string_view>

#include "engine/profile/profile.h"

namespace calf {

// One HTML page that needs nothing else, and has no script: a flame graph, the hottest functions and lines,
// and the hot source with what the current CopyLog has counted.
std::string profile_page(const Profile& profile, std::string_view title);

} // namespace calf
